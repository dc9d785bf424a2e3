"""Sets Recordsheet up the first time, and then runs it.

python run.py [ARGUMENTS]     the program
python run.py test [OPTIONS]  the tests, with any options for pytest; --quick leaves out the slow ones
python run.py benchmark       the speed goals, as ratios from one run
python run.py bundle          a build that needs no Python, and its download, in dist/
"""

import ctypes
import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# The newest Python for which every package in constraints.txt comes ready-made.
NEWEST_PYTHON = "3.15"
TASKS = {
    "test": ["-m", "pytest", "-n", "auto"],
    "benchmark": ["tests/benchmarks/run.py"],
    "bundle": ["packaging/build.py"],
}
BROWSERS = ("chromium", "chromium-browser", "google-chrome")

# What Qt loads on Linux, and the Debian or Ubuntu package that has it.
LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: object) -> bool:
    # Set-up talks on standard error, so that `run.py play --json` prints only JSON.
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.call([str(part) for part in command], cwd=ROOT, stdout=sys.stderr, env=environment) == 0


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def apt_installs(packages: list[str]) -> bool:
    if sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("apt-get"):
        return False
    say(f"Installing {', '.join(packages)}...")
    succeeds("apt-get", "update", "-qq")
    return succeeds("apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages)


def install_system_libraries() -> bool:
    """Whether all that Qt needs is now there."""
    if sys.platform != "linux":
        return True
    packages = [package for library, package in LIBRARIES.items() if not can_load(library)]
    if not any(Path("/usr/share/fonts").rglob("*.[ot]tf")):
        packages.append("fonts-dejavu-core")
    if not packages:
        return True
    packages.append("fonts-inter")
    if apt_installs(packages):
        return True
    say("Qt needs some system libraries. On Debian or Ubuntu, install them with:")
    say(f"    sudo apt-get update && sudo apt-get install -y {' '.join(packages)}")
    return False


def install_for_tests() -> None:
    """The phones' page is tested in a real browser, and printing in Japanese. Those tests are skipped without these."""
    packages = []
    if not (os.environ.get("RECORDSHEET_CHROMIUM") or any(map(shutil.which, BROWSERS))):
        packages.append("chromium")
    if sys.platform == "linux" and not any(Path("/usr/share/fonts").rglob("DroidSansFallback*")):
        packages.append("fonts-droid-fallback")
    if packages and not apt_installs(packages):
        say(
            f"Some tests may be skipped, for want of {' and '.join(packages)}. RECORDSHEET_CHROMIUM can name a browser."
        )


def install_packages(extras: str) -> None:
    say("Setting up Recordsheet. This happens once, and takes a minute or two...")
    if not (PYTHON.exists() and succeeds(PYTHON, "-c", "import pip")):
        if (
            os.name != "nt"
            and os.geteuid() == 0
            and shutil.which("apt-get")
            and not succeeds(sys.executable, "-c", "import ensurepip")
        ):
            succeeds("apt-get", "update", "-qq")
            succeeds("apt-get", "install", "-y", "-qq", "python3-venv")
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--only-binary", ":all:")
    if not succeeds(*pip, "--constraint", "constraints.txt", "--editable", f".{extras}"):
        say("The packages could not be installed. Mend what pip says above, and run this again.")
        say(f"They come ready-made for Python 3.11 to {NEWEST_PYTHON}. To set up with another Python,")
        say(f"delete {VENV} and run this with that Python.")
        sys.exit(1)


def set_up(*, for_tests: bool) -> None:
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(pins + bytes(ROOT)).hexdigest()
    stamp = VENV / "set-up"
    done = stamp.read_text().split() if stamp.exists() and PYTHON.exists() else []
    if wanted not in done or (for_tests and "tests" not in done):
        install_packages("[dev]" if for_tests else "")
        done = [wanted, "tests"] if for_tests else [wanted]
        stamp.write_text(" ".join(done))
    if "system" not in done and install_system_libraries():
        stamp.write_text(" ".join([*done, "system"]))


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Recordsheet needs Python 3.11 or later.")
    arguments = sys.argv[1:]
    task = TASKS.get(arguments[0]) if arguments else None
    set_up(for_tests=task is not None)
    if task == TASKS["test"]:
        install_for_tests()
    if task is not None:
        return subprocess.call([str(PYTHON), *task, *arguments[1:]], cwd=ROOT)
    command = [str(PYTHON), "-m", "recordsheet", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
