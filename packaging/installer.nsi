; The Windows installer. downloads.py compiles it, and defines VERSION, BUNDLE, ICON and OUTPUT.
; It installs for one user, so it needs no administrator. The player's data is in another folder, which it never touches.

; Debian's NSIS can make a 64-bit installer, which runs under a Wine that has no 32-bit half.
!if /FileExists "${NSISDIR}/Stubs/lzma_solid-amd64-unicode"
    Target amd64-unicode
!else
    Target x86-unicode
!endif
SetCompressor /SOLID lzma

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh

!define PROGRAM "$INSTDIR\recordsheet-window.exe"
!define SHORTCUT "$SMPROGRAMS\Recordsheet.lnk"
!define APP_KEY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Recordsheet"
!define SUFFIX_KEY "Software\Classes\.battle"
!define CAMPAIGN_KEY "Software\Classes\.campaign"
!define FILE_TYPE "Recordsheet.Battle"
!define FILE_TYPE_KEY "Software\Classes\${FILE_TYPE}"

Name "Recordsheet"
OutFile "${OUTPUT}"
BrandingText "Recordsheet ${VERSION}"
RequestExecutionLevel user
ManifestDPIAware true
InstallDir "$LOCALAPPDATA\Programs\Recordsheet"
InstallDirRegKey HKCU "${APP_KEY}" "InstallLocation"

VIProductVersion "${VERSION}.0"
VIAddVersionKey "ProductName" "Recordsheet"
VIAddVersionKey "FileDescription" "Recordsheet installer"
VIAddVersionKey "FileVersion" "${VERSION}"
VIAddVersionKey "ProductVersion" "${VERSION}"
VIAddVersionKey "LegalCopyright" "MIT licence"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs Recordsheet ${VERSION} for you alone, and adds it to your Start menu.$\n$\n\
    It replaces any other version that is installed. Your battles, designs and settings stay as they are."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your battles, designs and settings are kept, in \
    $LOCALAPPDATA\Recordsheet."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE "English"

; Windows lets nobody write to a program while it runs.
!macro WaitUntilClosed file
    ${DoWhile} ${FileExists} "${file}"
        ClearErrors
        FileOpen $0 "${file}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "Recordsheet is still open. Close it, and then choose Retry." /SD IDCANCEL IDRETRY`
            Abort "Nothing was changed, because Recordsheet is open."
        ${EndIf}
    ${Loop}
!macroend

; This names what is ours, so that anything the player has put in the folder stays.
!macro RemoveProgram
    !insertmacro WaitUntilClosed "${PROGRAM}"
    !insertmacro WaitUntilClosed "$INSTDIR\recordsheet.exe"
    ${If} ${FileExists} "$INSTDIR\uninstall.exe"
        RMDir /r "$INSTDIR\_internal"
        RMDir /r "$INSTDIR\licences"
        Delete "$INSTDIR\recordsheet.exe"
        Delete "${PROGRAM}"
    ${EndIf}
!macroend

!macro TellExplorerOfFileTypes
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section "Install"
    ; An older version's libraries must not be left among the new ones.
    !insertmacro RemoveProgram
    SetOutPath "$INSTDIR"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    File /r "${BUNDLE}\*"
    CreateShortcut "${SHORTCUT}" "${PROGRAM}"

    WriteRegStr HKCU "${SUFFIX_KEY}" "" "${FILE_TYPE}"
    WriteRegStr HKCU "${CAMPAIGN_KEY}" "" "${FILE_TYPE}"
    WriteRegStr HKCU "${FILE_TYPE_KEY}" "" "Recordsheet battle or campaign"
    WriteRegStr HKCU "${FILE_TYPE_KEY}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${FILE_TYPE_KEY}\shell\open\command" "" '"${PROGRAM}" "%1"'
    !insertmacro TellExplorerOfFileTypes

    WriteRegStr HKCU "${APP_KEY}" "DisplayName" "Recordsheet"
    WriteRegStr HKCU "${APP_KEY}" "DisplayVersion" "${VERSION}"
    WriteRegStr HKCU "${APP_KEY}" "DisplayIcon" "${PROGRAM},0"
    WriteRegStr HKCU "${APP_KEY}" "InstallLocation" "$INSTDIR"
    WriteRegStr HKCU "${APP_KEY}" "UninstallString" '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${APP_KEY}" "QuietUninstallString" '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${APP_KEY}" "NoModify" 1
    WriteRegDWORD HKCU "${APP_KEY}" "NoRepair" 1
    ${GetSize} "$INSTDIR" "/S=0K" $0 $1 $2
    WriteRegDWORD HKCU "${APP_KEY}" "EstimatedSize" $0
SectionEnd

Section "Uninstall"
    !insertmacro RemoveProgram
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
    Delete "${SHORTCUT}"

    ; Another program may have taken the suffix since.
    ReadRegStr $0 HKCU "${SUFFIX_KEY}" ""
    ${If} $0 == "${FILE_TYPE}"
        DeleteRegValue HKCU "${SUFFIX_KEY}" ""
        DeleteRegKey /ifempty HKCU "${SUFFIX_KEY}"
    ${EndIf}
    ReadRegStr $0 HKCU "${CAMPAIGN_KEY}" ""
    ${If} $0 == "${FILE_TYPE}"
        DeleteRegValue HKCU "${CAMPAIGN_KEY}" ""
        DeleteRegKey /ifempty HKCU "${CAMPAIGN_KEY}"
    ${EndIf}
    DeleteRegKey HKCU "${FILE_TYPE_KEY}"
    DeleteRegKey HKCU "${APP_KEY}"
    !insertmacro TellExplorerOfFileTypes
SectionEnd
