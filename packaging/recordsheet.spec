# Built by build.py. One folder rather than one file, so that Qt's libraries can be replaced, as its licence asks.
import sys
from pathlib import Path

from recordsheet import __version__

ROOT = Path(SPECPATH).parent
FILES = [path for path in (ROOT / "recordsheet").rglob("*") if path.is_file() and "__pycache__" not in path.parts]
# The registries import each game by name, which PyInstaller cannot follow.
MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in FILES
    if path.suffix == ".py" and path.stem != "__main__"
]
DATA = [(str(path), str(path.parent.relative_to(ROOT))) for path in FILES if path.suffix != ".py"]
DATA += [(str(ROOT / "resources"), "recordsheet/resources"), (str(ROOT / "docs"), "recordsheet/manual")]
ICON = str(ROOT / "build" / ("icon.icns" if sys.platform == "darwin" else "icon.ico"))
# A copy from the machine that builds the bundle would hide the player's own.
PARTS_OF_WINDOWS = ("api-ms-win-", "bcryptprimitives.", "icuuc.", "mscms.", "ucrtbase.")

analysis = Analysis(
    [str(ROOT / "packaging" / name) for name in ("entry.py", "entry_window.py")],
    pathex=[str(ROOT)],
    hiddenimports=[*MODULES, "defusedxml.ElementTree"],
    datas=DATA,
    excludes=["tkinter", "PIL._avif", "PIL.ImageQt", "PIL.ImageTk", "pytest", "hypothesis", "mypy", "setuptools", "readline", "PySide6.QtQml", "PySide6.QtQuick"],
)
binaries = [entry for entry in analysis.binaries if not Path(entry[0]).name.lower().startswith(PARTS_OF_WINDOWS)]
modules = PYZ(analysis.pure)


def windows_version():
    """Give what Explorer and the Task Manager say of a program."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, __version__.split(".")), 0)
    words = {"FileDescription": "Recordsheet", "ProductName": "Recordsheet"}
    words |= {"FileVersion": __version__, "ProductVersion": __version__}
    in_english = info.StringTable("040904B0", [info.StringStruct(*pair) for pair in words.items()])
    languages = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])])
    return info.VSVersionInfo(info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([in_english]), languages])


def program(name, *, without, console):
    """Both programs share one analysis, so each leaves out the script that starts the other."""
    return EXE(
        modules,
        [script for script in analysis.scripts if script[0] != without],
        exclude_binaries=True,
        name=name,
        console=console,
        icon=None if sys.platform == "linux" else ICON,
        version=windows_version() if sys.platform == "win32" else None,
    )


windowed = program("recordsheet-window", without="entry", console=False)
for_commands = program("recordsheet", without="entry_window", console=True)
folder = COLLECT(windowed, for_commands, binaries, analysis.datas, name="recordsheet")

if sys.platform == "darwin":
    battles = {"CFBundleTypeName": "Recordsheet battle", "CFBundleTypeExtensions": ["battle", "campaign"], "CFBundleTypeRole": "Editor"}
    BUNDLE(
        folder,
        name="Recordsheet.app",
        icon=ICON,
        version=__version__,
        info_plist={
            "CFBundleDocumentTypes": [battles],
            "CFBundleVersion": __version__,
            # Left alone, PyInstaller would settle these by looking at the console program.
            "CFBundleExecutable": "recordsheet-window",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
        },
    )
