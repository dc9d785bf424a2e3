"""Plays and prints both examples on the newest Python, through run.py in a fresh copy, as a new user would.

The results must equal those of the Python that runs this script, whose results the tests have checked.
"""

import json
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pdfplumber

ROOT = Path(__file__).resolve().parents[1]
NEWEST_PYTHON: str = runpy.run_path(str(ROOT / "run.py"))["NEWEST_PYTHON"]
EXAMPLES = ("example-combat", "pisky")

Command = list[str | Path]


def output_of(command: Command, folder: Path) -> str:
    """Runs a command with a data folder of its own, and gives what it prints."""
    environment = {**os.environ, "RECORDSHEET_HOME": str(folder / "home")}
    finished = subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True)
    if finished.returncode != 0:
        sys.exit(f"This ended with status {finished.returncode}: {' '.join(map(str, command))}")
    return finished.stdout


def install_python(folder: Path) -> Path:
    prefix = folder / "python"
    create: Command = ["micromamba", "create", "--quiet", "--yes", "--prefix", prefix]
    output_of([*create, "--override-channels", "--channel", "conda-forge", f"python={NEWEST_PYTHON}"], folder)
    return prefix / "bin" / "python"


def copy_checkout(folder: Path) -> Path:
    """The copy gets a .venv of its own from run.py, so the checkout's is left as it is."""
    copy = folder / "checkout"
    left_out = shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build", "dist")
    shutil.copytree(ROOT, copy, ignore=left_out)
    return copy


def printed_pages(program: Command, example: str, folder: Path) -> list[str]:
    sheets = folder / "sheets.pdf"
    sheets.unlink(missing_ok=True)
    output_of([*program, "print", example, "-o", sheets], folder)
    with pdfplumber.open(sheets) as pdf:
        return [page.extract_text() for page in pdf.pages]


def check_example(example: str, newest: Command, folder: Path) -> None:
    tested: Command = [sys.executable, "-m", "recordsheet"]

    battle = json.loads(output_of([*newest, "play", example, "--json"], folder))
    if not battle["steps"] or not battle["units"]:
        sys.exit(f"{example} has no steps or no units on Python {NEWEST_PYTHON}.")
    if battle != json.loads(output_of([*tested, "play", example, "--json"], folder)):
        sys.exit(f"{example} plays differently on Python {NEWEST_PYTHON}.")

    pages = printed_pages(newest, example, folder)
    for unit in battle["units"]:
        if not any(unit in page for page in pages):
            sys.exit(f"{example} prints no sheet for {unit} on Python {NEWEST_PYTHON}.")
    if pages != printed_pages(tested, example, folder):
        sys.exit(f"{example} prints differently on Python {NEWEST_PYTHON}.")

    print(f"{example} gives the same {len(battle['steps'])} steps and {len(pages)} pages on Python {NEWEST_PYTHON}.")


def main() -> None:
    if shutil.which("micromamba") is None:
        print(f"The examples on Python {NEWEST_PYTHON} are skipped, because micromamba is not installed.")
        return
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        newest: Command = [install_python(folder), copy_checkout(folder) / "run.py"]
        for example in EXAMPLES:
            check_example(example, newest, folder)


if __name__ == "__main__":
    main()
