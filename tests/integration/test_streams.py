"""The programs with a standard stream that is closed, or that nobody reads."""

import contextlib
import os
import socket
import subprocess
import unittest

import harness

CLOSED = [(0,), (1,), (2,), (0, 1, 2)]


def free_port():
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def closing(streams):
    return ["sh", "-c", 'exec "$@" ' + " ".join(f"{stream}>&-" for stream in streams), "sh"]


class Streams(harness.TestCase):
    def launch(self, name, *arguments, closed=(), stderr=subprocess.PIPE, env=None):
        process = subprocess.Popen([*closing(closed), harness.program(name), *map(str, arguments)],
                                   stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=stderr,
                                   env=harness.environment(env))
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def launch_server(self, **options):
        port = free_port()
        server = self.launch("breakout-server", "--bind", "127.0.0.1", "--port", port, "--data",
                             self.folder(), "--log-level", "debug", **options)
        address = f"127.0.0.1:{port}"
        harness.wait_for(lambda: harness.run("breakout-server", "--probe", address).returncode == 0,
                         "the server to answer")
        return server, address

    def expect_clean_stop(self, process, closed=()):
        for stream in closed if os.path.isdir("/proc/self/fd") else ():
            self.assertEqual(os.readlink(f"/proc/{process.pid}/fd/{stream}"), os.devnull)
        process.terminate()
        self.assertEqual(process.wait(harness.TIMEOUT), 0)

    def test_the_server_plays_and_stops_while_its_log_is_full(self):
        reader, writer = os.pipe()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, writer)
        os.set_blocking(writer, False)
        with contextlib.suppress(BlockingIOError):
            while True:
                os.write(writer, bytes(4096))
        os.set_blocking(writer, True)
        server, address = self.launch_server(stderr=writer)
        self.assertEqual(harness.run_bots(address, "--seconds", 2)["connected"], 1)
        self.assertTrue(os.get_blocking(writer))
        self.expect_clean_stop(server)

    def test_the_server_and_the_bot_run_with_streams_closed(self):
        for closed in CLOSED:
            with self.subTest(closed=closed):
                server, address = self.launch_server(closed=closed)
                bot = self.launch("breakout-bot", address, "--seconds", 2, closed=closed)
                self.assertEqual(bot.wait(harness.TIMEOUT), 0)
                self.expect_clean_stop(server, closed)

    def test_the_level_tool_runs_with_streams_closed(self):
        for closed in CLOSED:
            with self.subTest(closed=closed):
                tool = self.launch("breakout-levels", "check",
                                   harness.FIXTURES / "levels" / "Sample", closed=closed)
                self.assertEqual(tool.wait(harness.TIMEOUT), 0)

    @unittest.skipUnless((harness.BIN / "breakout").exists(), "the desktop client is not built")
    def test_the_client_runs_with_streams_closed(self):
        for closed in CLOSED:
            with self.subTest(closed=closed):
                folder = self.folder()
                client = self.launch("breakout", "--mode", "duel", closed=closed, env={
                    "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy",
                    "XDG_DATA_HOME": str(folder)})
                harness.wait_for(lambda: list(folder.rglob("*.replay")), "a match")
                self.expect_clean_stop(client, closed)


if __name__ == "__main__":
    harness.main()
