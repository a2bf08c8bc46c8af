"""The real process, in tmux."""

import shlex
import subprocess
import sys

import pytest

from tests.deploy.stack import require
from tests.servers import eventually
from tests.support import TAGSENSE, WORKED_EXAMPLE

# As in a real build, the work is on a pool of threads that Python waits for when it exits.
ENDLESS_BUILD = """
import threading
from concurrent.futures import ThreadPoolExecutor
from tagsense.cli.main import main
from tagsense.client import Client
Client.build = lambda *_, **__: ThreadPoolExecutor().submit(threading.Event().wait).result()
main()
"""


class Tmux:
    def __init__(self, socket):
        self._socket = socket

    def __call__(self, *arguments):
        command = ["tmux", "-u", "-S", self._socket, *arguments]
        return subprocess.run(command, capture_output=True, text=True).stdout

    def start(self, *command):
        line = f"{shlex.join(map(str, command))}; echo exit $?; cat"
        self("new-session", "-d", "-x", "80", "-y", "24", line)

    def sees(self, text, *then_keys):
        eventually(lambda: text in self("capture-pane", "-p"))
        self("send-keys", *then_keys)


@pytest.fixture
def tmux(demo, tmp_path):
    require("tmux")
    tmux = Tmux(tmp_path / "tmux")
    yield tmux
    tmux("kill-server")


def test_finding_a_tag_and_quitting(tmux):
    tmux.start(TAGSENSE)
    tmux.sees("sf · 2 senses", "/")
    tmux.sees("Find a tag", "oper", "Enter")
    tmux.sees("opera · 2 senses", "q")
    tmux.sees("exit 0")


def test_ctrl_c_twice_does_not_wait_for_a_build(tmux, load):
    load(WORKED_EXAMPLE, build=False)
    tmux.start(sys.executable, "-c", ENDLESS_BUILD)
    tmux.sees("Press b", "b")
    tmux.sees("Building mine", "C-c")
    tmux.sees("Quit anyway?", "C-c")
    tmux.sees("exit 0")
