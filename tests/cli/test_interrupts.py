"""Ctrl+C, sent as a terminal does: to the command and all its workers."""

import os
import signal
import subprocess
import sys
import time

import pytest

from tests.evaluation.corpora import drawn, written

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs process groups")

# Says when Paraph has taken over from the interpreter, whose own start nobody can guard.
START = """
import sys, paraph.cli as cli
parser = cli._parser
cli._parser = lambda arguments: print("started", flush=True) or parser(arguments)
{}
sys.exit(cli.main())
"""
COMMANDS = {
    "verify": ["verify", *["3/genuine/0.png"] * 2000, "--references", "4/genuine"],
    "batch": ["batch", "cases.csv", "--out", "out", "--jobs", "2"],
    "evaluate": ["evaluate", ".", "--references", "3", "--repeats", "500", "--jobs", "2"],
}


def interrupted(arguments, folder, *, after, patch=""):
    command = [sys.executable, "-c", START.format(patch), *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=folder, start_new_session=True, preexec_fn=heed, **pipes) as process:
        assert process.stdout.readline() == "started\n"
        time.sleep(after)
        os.killpg(process.pid, signal.SIGINT)
        _, err = process.communicate(timeout=120)  # the pipes close once the workers have gone too
    return process.returncode, err


def heed():
    """A shell starts background jobs deaf to Ctrl+C."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.mark.parametrize("after", [0.2, 1.5, 4])
@pytest.mark.parametrize("command", COMMANDS)
def test_a_command_ends_without_a_traceback(tmp_path, command, after):
    written(drawn(), tmp_path)
    (tmp_path / "cases.csv").write_text("questioned,references\n" + "3/genuine/0.png,4/genuine\n" * 2000)
    status, err = interrupted(COMMANDS[command], tmp_path, after=after)
    assert (status, "Traceback" in err) == (130, False), err


def test_a_long_call_into_a_library_is_not_waited_for(tmp_path):
    endless = "import hashlib; cli._run = lambda _: hashlib.pbkdf2_hmac('sha256', b'', b'', 2**31 - 1)"
    assert interrupted([], tmp_path, after=4, patch=endless) == (130, "")
