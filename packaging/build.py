"""Builds the bundle and its download in dist, for the system that it runs on: python run.py bundle"""

import shutil
import subprocess
import sys
import sysconfig
import tomllib
from importlib import metadata
from pathlib import Path

from downloads import BUNDLE, ROOT, pack
from packaging.requirements import Requirement
from PySide6.QtGui import QIcon

from recordsheet.sheets.paper import start_qt

HERE = ROOT / "packaging"


def draw_icons() -> None:
    start_qt()
    (ROOT / "build").mkdir(exist_ok=True)
    picture = QIcon(str(ROOT / "resources" / "icon.svg")).pixmap(256, 256)
    for kind in ("ico", "icns"):
        if not picture.save(str(ROOT / "build" / f"icon.{kind}")):
            sys.exit(f"Qt could not write the .{kind} icon.")


def bundled_packages() -> set[str]:
    """Name our dependencies, and theirs."""
    wanted: list[str] = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    names = set()
    while wanted:
        needed = Requirement(wanted.pop())
        if needed.name not in names and (needed.marker is None or needed.marker.evaluate({"extra": ""})):
            names.add(needed.name)
            wanted += metadata.requires(needed.name) or []
    return names


def python_licence() -> Path:
    """It is in a different place on Unix, on Windows and under conda."""
    folders = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    for licence in (folder / name for folder in folders for name in ("LICENSE.txt", "LICENSE_PYTHON.txt")):
        if licence.exists():
            return licence
    sys.exit("This Python came without its licence, which the bundle must carry.")


def gather_licences(folder: Path) -> None:
    shutil.copytree(HERE / "licences", folder)
    shutil.copy(ROOT / "LICENSE", folder / "Recordsheet.txt")
    shutil.copy(python_licence(), folder / "Python.txt")
    for name in bundled_packages():
        for file in metadata.files(name) or ():
            if ".dist-info" in file.parts[0] and any(word in str(file).upper() for word in ("LICEN", "COPYING")):
                shutil.copy(str(file.locate()), folder / "-".join([name, *file.parts[1:]]))


def main() -> None:
    draw_icons()
    subprocess.run(
        [sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", HERE / "recordsheet.spec"],
        cwd=ROOT,
        check=True,
    )
    gather_licences(BUNDLE / "licences")
    if sys.platform == "linux":
        shutil.copy(ROOT / "resources" / "icon.svg", BUNDLE / "recordsheet.svg")
        for name in ("install.sh", "recordsheet.desktop", "recordsheet-battle.xml"):
            shutil.copy(HERE / name, BUNDLE)
    print(f"The bundle is in {BUNDLE}.")
    pack()


if __name__ == "__main__":
    main()
