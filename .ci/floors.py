"""Prints constraints.txt with each of the program's dependencies pinned to its floor in pyproject.toml."""

import re
import sys
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


def package_of(requirement: str) -> str:
    """Names a requirement's package in one spelling, since pip ignores case and the kind of dash."""
    name = re.split(r"[^\w.-]", requirement)[0]
    return re.sub(r"[-_.]+", "-", name).lower()


def pinned_to_floor(requirement: str) -> str:
    if ">=" not in requirement:
        sys.exit(f'pyproject.toml: "{requirement}" has no floor. Give it one with >=.')
    return requirement.replace(">=", "==", 1)


def main() -> None:
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
    floors = [pinned_to_floor(requirement) for requirement in dependencies]
    lowered = {package_of(requirement) for requirement in dependencies}
    pins = (ROOT / "constraints.txt").read_text("utf-8").splitlines()
    other_pins = [pin for pin in pins if not pin.startswith("#") and package_of(pin) not in lowered]
    print("\n".join([*floors, *other_pins]))


if __name__ == "__main__":
    main()
