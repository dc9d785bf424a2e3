"""What the commands write, to a pipe, a file or nowhere, in a process of their own."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from processes import python_path

from recordsheet.cli import main

pytestmark = pytest.mark.slow


def run(*arguments, **streams):
    # This is the encoding that Windows gives a pipe in western Europe.
    environment = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": python_path()}
    command = [sys.executable, "-m", "recordsheet", *arguments]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run(command, env=environment, timeout=600, **streams)


@pytest.fixture
def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


def test_piped_output_and_errors_are_utf_8(tmp_path):
    (tmp_path / "a.csv").write_text("game,name\nshellshock,Тигр\n", "utf-8")
    assert "Тигр" in run("import", tmp_path / "a.csv", "-o", tmp_path).stdout.decode()
    assert "−" in run("play", "pisky").stdout.decode()
    assert "Тигр.toml: there is no such file" in run("play", "Тигр.toml").stderr.decode()


@pytest.mark.parametrize("arguments", ["play example-combat", "play pisky --json", "--version", "play --help"])
def test_a_closed_pipe_ends_a_command_quietly(closed_pipe, arguments):
    ended = run(*arguments.split(), stdout=closed_pipe)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_a_refusal_keeps_its_status_when_nobody_reads_it(closed_pipe):
    assert run("play", "nothing.toml", stdout=closed_pipe, stderr=closed_pipe).returncode == 2


def test_an_import_writes_every_design_though_nobody_reads_its_list(closed_pipe, tmp_path):
    rows = "".join(f"shellshock,Tank number {number}\n" for number in range(150))
    (tmp_path / "a.csv").write_text(f"game,name\n{rows}", "utf-8")
    assert run("import", tmp_path / "a.csv", "-o", tmp_path / "designs", stdout=closed_pipe).returncode == 0
    assert len(list((tmp_path / "designs").iterdir())) == 150


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a device that is always full")
def test_output_to_a_full_disk_is_refused():
    with Path("/dev/full").open("wb") as full:
        ended = run("play", "pisky", stdout=full)
    assert ended.returncode == 2
    assert ended.stderr == b"recordsheet: the output cannot be written: no space left on device.\n"


def test_the_commands_run_with_no_streams_at_all(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["play", "pisky", "--save", str(tmp_path / "a.battle")]) == 0
    assert main(["play", "nothing.toml"]) == 2
    assert (tmp_path / "a.battle").exists()
