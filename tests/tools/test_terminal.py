"""What reaches standard output and standard error, and what happens when it cannot."""

import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from game.lab.values import read_values
from game.platform.shell import command_line
from game.platform.terminal import escape_controls
from tests.support.files import ROOT, duel, fivefold, save
from tools.console import SafeConsole

FAULTS = ROOT / "tests" / "faults" / "files"
CONTROLS = "\x00\x07\x08\r\x1b\x7f\x85\x9b\u202a\u202e\u2066\u2069"


def process(*arguments, env=(), **streams):
    command = [sys.executable, "-m", "tools.cli", *map(str, arguments)]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    return subprocess.run(command, env={**os.environ, "PYTHONPATH": str(ROOT), **dict(env)}, **streams)


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


def test_every_control_is_spelt_out_and_other_text_is_kept():
    assert json.loads(f'"{escape_controls(CONTROLS)}"') == CONTROLS
    assert escape_controls(CONTROLS).isprintable()
    assert escape_controls(text := "é 龍 שלום\tx\n") == text


@pytest.mark.parametrize("command", ["check", "run", "sim", "play"])
def test_a_files_escapes_do_not_reach_the_terminal(capsys, command):
    ran = fivefold(capsys, command, FAULTS / "escapes.toml")
    assert ran.status == 2 and "k\\u001b[31m" in ran.err and not set(CONTROLS) & set(ran.err)


@pytest.mark.parametrize(
    "command", ["check", "run", "sim --battles=1", "sim --battles=1 --csv=-", "replay", "list", "new zobo"]
)
def test_nor_do_those_in_a_files_name(capsys, tmp_path, command):
    ran = fivefold(capsys, *command.split(), save(tmp_path, duel("max_rounds = 1"), "a\x9b2J\u202e.toml"))
    assert "\\u009b2" in ran.out + ran.err and not set(CONTROLS) & set(ran.out + ran.err)


def test_nor_do_those_that_a_worker_prints(tmp_path):
    save(tmp_path, "def loud(view):\n    print('\\x1b[2J')\n    return ''", "bot.py")
    fight = save(tmp_path, duel("max_rounds = 1"))
    ran = process("sim", fight, "--battles", 1, "--player", f"{tmp_path / 'bot.py'}:loud")
    assert b"\\u001b[2J" in ran.stderr and b"\x1b" not in ran.stderr


def test_our_own_colours_pass_round_escaped_text(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    SafeConsole(stream := io.StringIO()).print("a\x1b[2J", style="bold")
    assert stream.getvalue() == "\x1b[1ma\\u001b[2J\x1b[0m\n"


def test_a_reader_that_leaves_changes_no_status(closed_pipe):
    ran = process("run", FAULTS / "pipe-expect.toml", stdout=closed_pipe)
    assert ran.returncode == 1 and ran.stderr.decode().strip().endswith('the file expects "enemy"')
    ran = process("check", "first-steps", "no-such-fight", stdout=closed_pipe, stderr=closed_pipe)
    assert ran.returncode == 2
    ran = process("sim", "first-throw", "--battles", 1, stdout=closed_pipe)
    assert (ran.returncode, ran.stderr) == (0, b"")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a device that is always full")
@pytest.mark.parametrize("command", ["--help", "run even-highroll"])
def test_a_full_disk_is_told_in_one_line(command):
    with Path("/dev/full").open("wb") as full:
        ran = process(*command.split(), stdout=full)
    assert ran.returncode == 2 and re.fullmatch(rb"standard output: cannot be written: .*\n", ran.stderr)


def test_piped_output_is_utf_8_whatever_the_code_page(tmp_path):
    fight = save(tmp_path, duel('title = "龍 → é"\nmax_rounds = 1'))
    assert process("run", fight, env={"PYTHONIOENCODING": "cp1252"}).stdout.startswith("龍 → é".encode())


def test_check_expands_a_pattern_that_the_shell_did_not(capsys, tmp_path):
    files = [save(tmp_path / "[old]", duel(), name) for name in ("a.toml", "b.toml", "c.txt")]
    assert fivefold(capsys, "check", tmp_path / "[old]" / "*.toml").out == f"{files[0]}: ok\n{files[1]}: ok\n"
    ran = fivefold(capsys, "check", tmp_path / "*.none")
    assert ran.status == 2 and "no such file" in ran.err


@pytest.mark.parametrize(
    ("is_windows", "words", "line"),
    [
        (True, (r"C:\Py\python.exe", "-m", r"a\b.toml"), r"C:\Py\python.exe -m a\b.toml"),
        (
            True,
            (r"C:\My Games\python.exe", "a (1).toml"),
            r'cmd /c call "C:\My Games\python.exe" "a (1).toml"',
        ),
        (False, ("/my games/python", "a.toml"), "'/my games/python' a.toml"),
    ],
)
def test_a_suggested_command_is_quoted_for_the_users_shell(monkeypatch, is_windows, words, line):
    monkeypatch.setattr("game.platform.shell._IS_WINDOWS", is_windows)
    assert command_line(*words) == line


def test_a_list_of_words_needs_no_quotes_which_powershell_would_strip():
    assert read_values("[],[drive],[drive, momentum]") == read_values('[],["drive"],["drive","momentum"]')
