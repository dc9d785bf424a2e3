@echo off
rem Has Recordsheet open .battle files for this user. The folder stays where it is.
reg add HKCU\Software\Classes\.battle /ve /d Recordsheet.Battle /f
reg add HKCU\Software\Classes\Recordsheet.Battle\DefaultIcon /ve /d "%~dp0recordsheet.exe,0" /f
reg add HKCU\Software\Classes\Recordsheet.Battle\shell\open\command /ve /d "\"%~dp0recordsheet.exe\" \"%%1\"" /f
