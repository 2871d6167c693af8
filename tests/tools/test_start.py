"""The set-up script's decisions. `.ci/run` runs the real thing."""

import os

import pytest

from game.platform.shell import fivefold_command
from tools import start


@pytest.fixture
def calls(tmp_path, monkeypatch):
    (tmp_path / "pyproject.toml").write_text("one")
    venv = tmp_path / ".venv"
    for name, value in (("ROOT", tmp_path), ("VENV", venv), ("PYTHON", venv / "python")):
        monkeypatch.setattr(start, name, value)
    made = []

    def call(command, **_):
        if "venv" in command:
            venv.mkdir()
            (venv / "python").touch()
        elif not start.PYTHON.exists():
            raise FileNotFoundError
        made.append(command)
        return 0

    monkeypatch.setattr("subprocess.call", call)
    monkeypatch.setattr("os.execv", lambda program, command: None)
    monkeypatch.setattr("signal.signal", lambda *_: None)
    # The script changes both, and these put them back.
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FIVEFOLD_COMMAND", "fivefold")
    return made


def run(monkeypatch, *arguments):
    monkeypatch.setattr("sys.argv", ["start.py", *arguments])
    return start.main()


def installs(calls):
    return [command[-1] for command in calls if "install" in command]


def test_it_installs_once_and_passes_arguments_on(calls, monkeypatch):
    run(monkeypatch)
    run(monkeypatch, "run", "even-zobo")
    assert installs(calls) == [str(start.ROOT)]
    assert calls[-1][-3:] == ["tools.cli", "run", "even-zobo"]


def test_test_adds_the_test_tools_and_runs_pytest(calls, monkeypatch):
    run(monkeypatch)
    run(monkeypatch, "test", "-x")
    assert installs(calls)[-1].endswith("[test]")
    assert calls[-1][-2:] == ["pytest", "-x"]


def test_changed_requirements_install_again(calls, monkeypatch):
    run(monkeypatch)
    (start.ROOT / "pyproject.toml").write_text("two")
    run(monkeypatch)
    assert len(installs(calls)) == 2


def test_messages_suggest_the_script_since_its_user_has_no_fivefold_command(calls, monkeypatch):
    monkeypatch.setattr("sys.orig_argv", ["python3", "start.py"])
    run(monkeypatch)
    assert fivefold_command("list").split()[1:] == ["start.py", "list"]
    del os.environ["FIVEFOLD_COMMAND"]
    assert fivefold_command("list") == "fivefold list"


def test_an_old_python_is_turned_away(calls, monkeypatch):
    monkeypatch.setattr("sys.version_info", (3, 10, 0))
    with pytest.raises(SystemExit, match=r"3\.11 or newer"):
        run(monkeypatch)
