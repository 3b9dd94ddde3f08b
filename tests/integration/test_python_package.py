"""The Python package as an outsider meets it: installed offline, and run by plain pytest."""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
import venv
from pathlib import Path

import harness

PIP = "-m", "pip", "--isolated", "--disable-pip-version-check", "--no-cache-dir"
OFFLINE = "--no-index", "--no-build-isolation"

FAILING = """
from breakout import follow_ball

def test_fails(breakout_server):
    ann = breakout_server.connect("Ann", steer=follow_ball)
    ann.create_room("duel")
    ann.start()
    ann.wait_until(lambda: ann.scene.tick == 240)
    assert ann.scene.goals == (9, 9)
"""
SHORT = """
from breakout import Results, avoid_ball

def test_short(breakout_server):
    ann = breakout_server.connect("Ann", steer=avoid_ball)
    ann.create_room("duel", goals=1)
    ann.start()
    ann.wait_for(Results)
"""
MARKED = """
import pytest

@pytest.mark.breakout_server("--name", "Marked", seed=7, lockstep=False)
def test_marked(breakout_server):
    status = breakout_server.status()
    assert (status["name"], status["seed"], status["lockstep"]) == ("Marked", 7, False)
"""
ENDLESS = """
def test_endless(breakout_server):
    print("server", breakout_server.popen.pid, breakout_server.data, flush=True)
    breakout_server.connect("Ann").wait_until(lambda: False)
"""


def output(*command, **options):
    result = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    if result.returncode != 0:
        raise AssertionError(f"{command} failed:\n{result.stdout}{result.stderr}")
    return result.stdout


def first_python_in(page):
    return re.search(r"```python\n(.*?)```", (harness.ROOT / page).read_text(), re.S)[1]


def is_alive(pid):
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


@unittest.skipUnless(shutil.which("pytest", path=Path(sys.executable).parent), "pytest is missing")
class Package(harness.TestCase):
    @classmethod
    def setUpClass(cls):
        """Makes a repository of the package as it is now, and installs a wheel made from its URL.

        A venv is laid out as a user's own packages are, so the one install serves as both.
        """
        root = cls.root = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        shutil.copytree(harness.PACKAGE, root / "repo/client/python")
        for command in ["init"], ["add", "."], ["commit", "--message", "A copy"]:
            output("git", "-c", "user.name=Test", "-c", "user.email=test@example.org", *command,
                   cwd=root / "repo", env={"PATH": os.environ["PATH"]})
        cls.env = {"PATH": f"{harness.BIN}:{Path(sys.executable).parent}:/bin", "PYTHONPATH": "",
                   "PYTHONUSERBASE": str(root / "venv")}
        venv.create(root / "venv", system_site_packages=True, symlinks=True)
        cls.python = root / "venv/bin/python"
        output(cls.python, *PIP, "wheel", *OFFLINE, "--no-deps",
               f"git+{root.as_uri()}/repo#subdirectory=client/python", cwd=root)
        output(cls.python, *PIP, "install", "--no-index", *root.glob("*.whl"))
        # These take longest, so they run beside the other tests.
        files = {path.name: path.read_text() for path in harness.PACKAGE.glob("examples/*.py")}
        files |= {"test_readme.py": first_python_in("README.md"), "test_marked.py": MARKED}
        cls.example_count, cls.examples = len(files), cls.start_pytest(files)

    @classmethod
    def start_pytest(cls, files, *arguments, command=("pytest",), **env):
        folder = Path(tempfile.mkdtemp(dir=cls.root))
        for name, text in files.items():
            (folder / name).write_text(text)
        process = harness.breakout.Process(*command, "--basetemp", folder / "tmp", "-W", "error",
                                           *arguments, cwd=folder, env={**cls.env, **env})
        cls.addClassCleanup(process.stop, signal.SIGKILL)
        return process

    def pytest(self, status, files, **options):
        return self.finish(status, self.start_pytest(files, **options))

    def finish(self, status, process):
        self.assertEqual(process.wait(5 * harness.TIMEOUT), status, process.output())
        return process.output()

    def test_the_examples_and_the_readme_pass_outside_the_checkout(self):
        self.assertLessEqual(len(first_python_in("README.md").splitlines()), 10)
        self.assertIn(f" {self.example_count} passed in ", self.finish(0, self.examples))

    def test_the_manual_s_test_passes_in_the_venv(self):
        self.assertTrue(list(self.root.glob("venv/lib/*/site-packages/breakout/py.typed")))
        self.assertIn(" 1 passed in ", self.pytest(
            0, {"test_first.py": first_python_in("docs/python.md")},
            command=(self.python, "-m", "pytest"), PYTHONNOUSERSITE="1"))

    def test_a_named_server_is_used_and_left_empty(self):
        server = self.start_server(http=True, seed=1, lockstep=True, password="sesame")
        files = {"test_short.py": SHORT, "test_marked.py": MARKED}
        self.assertIn(" 1 passed, 1 skipped in ", self.pytest(
            0, files, BREAKOUT_TEST_SERVER=server.address, BREAKOUT_TEST_PASSWORD="sesame"))
        self.assertEqual(server.metric("breakout_matches_finished_total"), 1)
        harness.wait_for(lambda: server.status()["players"] == 0, "the players to leave")

    def test_a_failure_shows_the_log_and_leaves_a_replay_that_the_game_opens(self):
        report = self.pytest(1, {"test_fails.py": FAILING})
        self.assertIn("login: Ann logged in", report)
        self.assertIn("tick 240, play", report)
        replay = re.search(r"^breakout --replay (\S+)$", report, re.M)[1]
        if not (harness.BIN / "breakout").exists():
            self.skipTest("the desktop client is not built")
        # The game checks every scene of the file, and only then asks for a window.
        game = harness.run("breakout", "--replay", replay,
                           env={"SDL_VIDEODRIVER": "none", "XDG_DATA_HOME": str(self.folder())})
        self.assertEqual(game.stderr, "breakout: none not available\n")

    def test_a_missing_server_is_named(self):
        report = self.pytest(1, {"test_fails.py": FAILING}, PATH=str(self.folder()),
                             command=(sys.executable, "-m", "pytest"))
        self.assertIn("cannot find breakout-server", report)

    def test_a_mistyped_variable_is_named(self):
        report = self.pytest(1, {"test_fails.py": FAILING}, BREAKOUT_TEST_SERVER="localhost:x")
        self.assertIn("BREAKOUT_TEST_SERVER: 'localhost:x' is not", report)

    def test_nothing_outlives_an_interrupted_or_killed_pytest(self):
        for number in signal.SIGINT, signal.SIGKILL:
            pytest = self.start_pytest({"test_endless.py": ENDLESS}, "-s")
            _, pid, data = pytest.wait_for_line(r"server \d+ \S+")[0].split()
            self.assertTrue(is_alive(pid) and Path(data).exists())
            pytest.stop(number)
            harness.wait_for(lambda: not is_alive(pid) and not Path(data).exists(), "the clean-up")


if __name__ == "__main__":
    harness.main()
