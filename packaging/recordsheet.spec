# Built by build.py. One folder rather than one file, so that Qt's libraries can be replaced, as its licence asks.
import sys
from pathlib import Path

ROOT = Path(SPECPATH).parent
ICON = str(ROOT / "build" / ("icon.icns" if sys.platform == "darwin" else "icon.ico"))
# The registries import each game by name, which PyInstaller cannot follow.
MODULES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for path in (ROOT / "recordsheet").rglob("*.py")
    if path.stem != "__main__"
]

analysis = Analysis(
    [str(ROOT / "packaging" / "entry.py")],
    pathex=[str(ROOT)],
    hiddenimports=[*MODULES, "defusedxml.ElementTree"],
    datas=[(str(ROOT / "resources"), "recordsheet/resources"), (str(ROOT / "docs"), "recordsheet/manual")],
    excludes=["tkinter", "PIL", "pytest", "hypothesis", "mypy", "setuptools", "readline", "PySide6.QtQml", "PySide6.QtQuick"],
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="recordsheet",
    console=sys.platform != "darwin",
    hide_console="hide-early" if sys.platform == "win32" else None,
    icon=None if sys.platform == "linux" else ICON,
)
folder = COLLECT(program, analysis.binaries, analysis.datas, name="recordsheet")

if sys.platform == "darwin":
    battles = {"CFBundleTypeName": "Recordsheet battle", "CFBundleTypeExtensions": ["battle"], "CFBundleTypeRole": "Editor"}
    BUNDLE(folder, name="Recordsheet.app", icon=ICON, info_plist={"CFBundleDocumentTypes": [battles]})
