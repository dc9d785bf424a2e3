"""What a test needs in order to start the program in a process of its own."""

import os
import shutil
import subprocess
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]


def python_path():
    """Leads to this checkout and its tests, after any path that this process was given."""
    folders = [os.environ.get("PYTHONPATH"), *map(str, (TESTS.parent, TESTS, TESTS / "drivers", TESTS / "helpers"))]
    return os.pathsep.join(filter(None, folders))


def can_trace():
    return shutil.which("strace") and subprocess.run(["strace", "true"], capture_output=True).returncode == 0
