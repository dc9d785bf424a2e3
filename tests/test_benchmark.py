import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.slow
def test_the_benchmark_loads_and_names_its_measures():
    script = Path(__file__).parent / "benchmarks" / "run.py"
    ran = subprocess.run([sys.executable, script, "nothing"], capture_output=True, text=True)
    assert "There is no measure called nothing. The measures are start, " in ran.stderr
