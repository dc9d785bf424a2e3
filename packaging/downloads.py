"""Packs the bundle in dist as the one file that a player downloads.

build.py ends with this. It also runs alone, on any Python, so that Linux can pack a bundle that was built under Wine.
"""

import os
import platform
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
DIST = ROOT / "dist"
BUNDLE, MAC_APP = DIST / "recordsheet", DIST / "Recordsheet.app"
VERSION = runpy.run_path(str(ROOT / "recordsheet" / "__init__.py"))["__version__"]


def windows_installer() -> Path:
    # NSIS does not add itself to the path on Windows.
    its_own_folder = os.path.expandvars(r"%ProgramFiles(x86)%\NSIS")
    makensis = shutil.which("makensis") or shutil.which("makensis", path=its_own_folder)
    if makensis is None:
        sys.exit("The installer needs NSIS. Install that, and then run: python packaging/downloads.py")
    installer = DIST / f"Recordsheet-{VERSION}-windows-setup.exe"
    names = {"VERSION": VERSION, "BUNDLE": BUNDLE, "ICON": ROOT / "build" / "icon.ico", "OUTPUT": installer}
    definitions = [f"-D{name}={value}" for name, value in names.items()]
    subprocess.run([makensis, "-V2", "-WX", *definitions, ROOT / "packaging" / "installer.nsi"], check=True)
    return installer


def mac_disk_image() -> Path:
    image = DIST / f"Recordsheet-{VERSION}-macos-{platform.machine()}.dmg"
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["ditto", MAC_APP, Path(folder, MAC_APP.name)], check=True)  # This keeps links and signatures.
        shutil.copytree(BUNDLE / "licences", Path(folder, "licences"))
        Path(folder, "Applications").symlink_to("/Applications")
        subprocess.run(["hdiutil", "create", "-ov", "-volname", "Recordsheet", "-srcfolder", folder, image], check=True)
    return image


def linux_archive() -> Path:
    name = DIST / f"Recordsheet-{VERSION}-linux-{platform.machine()}"
    return Path(shutil.make_archive(str(name), "gztar", DIST, BUNDLE.name))


def pack() -> None:
    if not BUNDLE.exists():
        sys.exit("There is no bundle to pack. Build it with: python run.py bundle")
    if (BUNDLE / "recordsheet.exe").exists():
        download = windows_installer()
    elif sys.platform == "darwin":
        download = mac_disk_image()
    else:
        download = linux_archive()
    print(f"The download is {download}.")


if __name__ == "__main__":
    pack()
