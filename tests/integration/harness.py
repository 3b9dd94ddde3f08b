"""Real processes for the integration tests: servers on free loopback ports, and bots.

    class Example(harness.TestCase):
        def test_bots_play(self):
            server = self.any_server()
            totals = harness.run_bots(server.address, "--count", "2", "--seconds", "5")

    if __name__ == "__main__":
        harness.main()

BREAKOUT_BIN names the folder of programs. BREAKOUT_TEST_SERVER=host:port makes any_server() return
a server that is already running.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
import time
import unittest
import urllib.error
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
BIN = Path(os.environ.get("BREAKOUT_BIN", ROOT / "build" / "bin")).resolve()
EXTERNAL_SERVER = os.environ.get("BREAKOUT_TEST_SERVER")

# Generous, since it is reached only when a test fails and machines are sometimes busy.
TIMEOUT = 60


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


def environment(extra=None):
    """The caller's environment, less anything that would configure our programs."""
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("BREAKOUT_", "AGONES_"))}
    return {**kept, **(extra or {})}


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


class Process:
    """One of our programs in the background. `stdout` and `stderr` are its lines so far."""

    def __init__(self, name, *arguments, env=None, prefix=(), **popen_options):
        self.name = name
        self.stdout, self.stderr = [], []
        self.popen = subprocess.Popen(
            [*prefix, program(name), *map(str, arguments)], env=environment(env), text=True,
            errors="backslashreplace", stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
            stderr=subprocess.PIPE, **popen_options)
        self._readers = [threading.Thread(target=self._collect, args=pair, daemon=True) for pair in
                         ((self.popen.stdout, self.stdout), (self.popen.stderr, self.stderr))]
        for reader in self._readers:
            reader.start()

    @staticmethod
    def _collect(pipe, lines):
        with pipe:
            for line in pipe:
                lines.append(line.rstrip("\n"))

    def output(self):
        return "\n".join(self.stdout + self.stderr)

    def running(self):
        return self.popen.poll() is None

    def wait_for_line(self, pattern, timeout=TIMEOUT):
        """Returns the match of a regular expression in either stream."""
        def search():
            ended = not any(reader.is_alive() for reader in self._readers)
            match = re.search(pattern, self.output(), re.MULTILINE)
            if ended and not match:
                raise AssertionError(f"{self.name} ended without {pattern!r}:\n{self.output()}")
            return match
        return wait_for(search, f"{self.name} to print {pattern!r}", timeout)

    def wait(self, timeout=TIMEOUT):
        """Returns the exit status, once all output has been read."""
        status = self.popen.wait(timeout)
        for reader in self._readers:
            reader.join(timeout)
        return status

    def stop(self, number=signal.SIGTERM):
        self.signal(number)
        try:
            return self.wait()
        finally:
            self.popen.kill()

    def signal(self, number):
        self.popen.send_signal(number)


class Server(Process):
    """A listening breakout-server, with its `host`, `port`, `address`, `key` and `data` folder."""

    def __init__(self, data, *arguments, bind="127.0.0.1", port=0, http=False, **options):
        flags = ["--port", port, "--data", data]
        flags += ["--bind", bind] if bind else []
        flags += ["--http", "127.0.0.1:0"] if http else []
        super().__init__("breakout-server", *flags, *arguments, **options)
        self.data = Path(data)
        self.host = bind or "127.0.0.1"
        self._serves_http = http

    def wait_until_listening(self):
        match = self.wait_for_line(r"listening on \S+:(\d+) .*key (\w+)")
        self.port, self.key = int(match[1]), match[2]
        self.address = f"[{self.host}]:{self.port}" if ":" in self.host else \
            f"{self.host}:{self.port}"
        if self._serves_http:
            self.http_port = int(self.wait_for_line(r"HTTP on \S+:(\d+)")[1])

    def get(self, path, method="GET"):
        """Returns the status code and the text of an HTTP request."""
        request = urllib.request.Request(f"http://127.0.0.1:{self.http_port}{path}", method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            response = direct.open(request, timeout=TIMEOUT)
        except urllib.error.HTTPError as error:
            response = error
        with response:
            return response.status, response.read().decode()

    def status(self):
        return json.loads(self.get("/status")[1])

    def metric(self, name):
        """The value of one series, named with its labels as /metrics prints it."""
        return float(re.search(rf"^{re.escape(name)} (\S+)$", self.get("/metrics")[1], re.M)[1])


class ExternalServer:
    def __init__(self, address):
        host, port = address.rsplit(":", 1)
        self.address, self.host, self.port = address, host.strip("[]"), int(port)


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
        server.wait_until_listening()
        return server

    def any_server(self):
        """A server for tests that only need its `host`, `port` and `address` to join it."""
        return ExternalServer(EXTERNAL_SERVER) if EXTERNAL_SERVER else self.start_server()

    def _stop_server(self, server):
        if server.popen.returncode is None:
            self.assertEqual(server.stop(), 0, server.output())
