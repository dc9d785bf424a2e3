"""Builds the bundle in dist/recordsheet, for the system that it runs on: python run.py bundle"""

import shutil
import subprocess
import sys
from importlib import metadata
from pathlib import Path

from PySide6.QtGui import QIcon

from recordsheet.sheets.paper import start_qt

ROOT = Path(__file__).resolve().parents[1]
HERE, BUNDLE = ROOT / "packaging", ROOT / "dist" / "recordsheet"
BUNDLED = (
    "PySide6_Essentials",
    "shiboken6",
    "pyqtgraph",
    "numpy",
    "msgspec",
    "openpyxl",
    "et_xmlfile",
    "defusedxml",
    "tomlkit",
    "platformdirs",
    "colorama",
)
FOR_THE_DESKTOP = {"linux": ("install.sh", "recordsheet.desktop", "recordsheet-battle.xml"), "win32": ("install.cmd",)}


def draw_icons() -> None:
    start_qt()
    (ROOT / "build").mkdir(exist_ok=True)
    picture = QIcon(str(ROOT / "resources" / "icon.svg")).pixmap(256, 256)
    for kind in ("ico", "icns"):
        if not picture.save(str(ROOT / "build" / f"icon.{kind}")):
            sys.exit(f"Qt could not write the .{kind} icon.")


def gather_licences(folder: Path) -> None:
    shutil.copytree(HERE / "licences", folder)
    shutil.copy(ROOT / "LICENSE", folder / "Recordsheet.txt")
    for name in BUNDLED:
        for file in metadata.files(name) or ():
            if ".dist-info" in file.parts[0] and any(word in str(file).upper() for word in ("LICEN", "COPYING")):
                shutil.copy(str(file.locate()), folder / "-".join([name, *file.parts[1:]]))
    for python in Path(sys.base_prefix).glob("**/LICENSE.txt"):
        if "site-packages" not in python.parts:
            shutil.copy(python, folder / "Python.txt")
            break


def main() -> None:
    draw_icons()
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", HERE / "recordsheet.spec"],
        cwd=ROOT,
        check=True,
    )
    gather_licences(BUNDLE / "licences")
    shutil.copy(ROOT / "resources" / "icon.svg", BUNDLE / "recordsheet.svg")
    for name in FOR_THE_DESKTOP.get(sys.platform, ()):
        shutil.copy(HERE / name, BUNDLE)
    print(f"The bundle is in {BUNDLE}.")


if __name__ == "__main__":
    main()
