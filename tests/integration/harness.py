"""Real processes for the integration tests: servers on free loopback ports, and bots.

    class Example(harness.TestCase):
        def test_bots_play(self):
            server = self.any_server()
            totals = harness.run_bots(server.address, "--count", "2", "--seconds", "5")

    if __name__ == "__main__":
        harness.main()

BREAKOUT_BIN names the folder of programs. BREAKOUT_TEST_SERVER=host:port makes any_server() return
a server that is already running. Importing this makes the checkout's `breakout` package importable.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
BIN = Path(os.environ.get("BREAKOUT_BIN", ROOT / "build" / "bin")).resolve()
EXTERNAL_SERVER = os.environ.get("BREAKOUT_TEST_SERVER")
PACKAGE = ROOT / "client" / "python"

sys.path.insert(0, str(PACKAGE))
import breakout
from breakout import TIMEOUT, clean_environment as environment


def exit_for_missing_tools(*reasons):
    """Exits with a status that ctest reports as skipped, or in CI with a failure."""
    for reason in reasons:
        print(f"missing tool: {reason}")
    sys.exit(1 if os.environ.get("CI") == "true" else 77)


def main():
    """Runs the file's tests. One that skips does so for want of a tool, which its reason names."""
    result = unittest.main(exit=False).result
    if not result.wasSuccessful():
        sys.exit(1)
    if result.skipped:
        exit_for_missing_tools(*(reason for _, reason in result.skipped))


def program(name):
    return str(BIN / name)


def wait_for(condition, what="a condition", timeout=TIMEOUT):
    """Returns the first true value of condition()."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"waited {timeout} s for {what}")
        time.sleep(0.02)
    return value


def run(name, *arguments, env=None, timeout=TIMEOUT):
    """Runs one of our programs to its end, capturing its output as text."""
    return subprocess.run([program(name), *map(str, arguments)], env=environment(env),
                          capture_output=True, text=True, timeout=timeout, check=False)


def run_bots(address, *arguments, timeout=TIMEOUT):
    """Runs breakout-bot, which must succeed, and returns its totals."""
    result = run("breakout-bot", address, "--json", *arguments, timeout=timeout)
    if result.returncode != 0:
        raise AssertionError(f"breakout-bot exited with {result.returncode}: {result.stderr}")
    return json.loads(result.stdout.splitlines()[-1])


class Process(breakout.Process):
    def __init__(self, name, *arguments, **options):
        super().__init__(program(name), *arguments, **options)


class Server(breakout.LocalServer):
    def __init__(self, data, *arguments, http=False, **options):
        super().__init__(*arguments, program=program("breakout-server"), data=data, http=http,
                         **options)


class TestCase(unittest.TestCase):
    """Stops and removes what it started when the test ends."""

    def folder(self):
        path = Path(tempfile.mkdtemp(prefix="breakout-"))
        self.addCleanup(shutil.rmtree, path)
        return path

    def start(self, name, *arguments, **options):
        process = Process(name, *arguments, **options)
        self.addCleanup(process.stop, signal.SIGKILL)
        return process

    def start_server(self, *arguments, data=None, **options):
        """A server of this test's own. Unless the test stops it, it must exit cleanly."""
        server = Server(data or self.folder(), *arguments, **options)
        self.addCleanup(self._stop_server, server)
        return server

    def any_server(self, **options):
        """A server for tests that only join it. `options` are for one that has to be started."""
        if EXTERNAL_SERVER:
            return self.enterContext(breakout.Server(EXTERNAL_SERVER))
        return self.start_server(**options)

    def _stop_server(self, server):
        with server:
            if server.popen.returncode is None:
                self.assertEqual(server.stop(), 0, server.output())
