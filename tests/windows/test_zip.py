"""The Windows zip and the unit tests, under Wine. See scripts/test-windows.

Hosting opens a port to other machines, so this runs in a network namespace where it may.
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import unittest
import urllib.request
import zipfile
from concurrent.futures import ThreadPoolExecutor

import harness
from wine import BUILD, Wine, find_window, position, press, xdotool

PROGRAMS = ("breakout", "breakout-server", "breakout-bot", "breakout-levels")
FOLDER = r"D:\Meine Spiele\Übung 林"
SYSTEM_DLLS = {"advapi32", "crypt32", "dbghelp", "gdi32", "imm32", "iphlpapi", "kernel32", "msvcrt",
               "ole32", "oleaut32", "psapi", "setupapi", "shell32", "user32", "userenv", "version",
               "winmm", "ws2_32"}
UNSHARE = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]
wine = Wine()


def setUpModule():
    unittest.addModuleCleanup(wine.close)
    wine.start()


class WineTest(harness.TestCase):
    def start_exe(self, name, *arguments):
        process = wine.process(name, *arguments)
        self.addCleanup(process.stop, signal.SIGKILL)
        return process

    def run_exe(self, name, *arguments):
        process = self.start_exe(name, *arguments)
        self.assertEqual(process.wait(), 0, process.output())
        return process.stdout

    def start_windows_server(self, *arguments):
        server = self.start_exe("breakout-server", "--port", 0, *arguments)
        return server, server.wait_for_line(r"listening on \S+:(\d+) ")[1]

    def assert_played(self, totals):
        self.assertEqual((totals["connected"], totals["disconnects"], totals["desyncs"]), (2, 0, 0))
        self.assertGreater(totals["snapshots"], 0)


class Contents(WineTest):
    def test_it_is_small_and_whole(self):
        self.assertLessEqual(wine.zip.stat().st_size, 15_000_000)
        with zipfile.ZipFile(wine.zip) as archive:
            names = {name.partition("/")[2] for name in archive.namelist()}
        self.assertLessEqual({"web/index.html", "fonts/Inter-Regular.otf", "LICENSE.txt",
                              "README.txt", "licenses/inter/copyright", "licenses/LGPL-2.1",
                              "licenses/fribidi/COPYING", "licenses/libsdl2/LICENSE.txt"}, names)

    def test_each_program_needs_only_windows_and_has_its_resources(self):
        version = wine.zip.name.split("-")[1]
        for name in PROGRAMS:
            with self.subTest(name):
                path = wine.folder / f"{name}.exe"
                headers = subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", path],
                                                  text=True)
                dlls = set(re.findall(r"dll name: (\S+)\.dll", headers.lower()))
                self.assertIn("kernel32", dlls)
                self.assertLessEqual(dlls, SYSTEM_DLLS)
                self.assertIn("(Windows GUI)" if name == "breakout" else "(Windows CUI)", headers)
                for part in (b">PerMonitorV2<", b"\x89PNG", version.encode("utf-16-le")):
                    self.assertTrue(part in path.read_bytes(), part)
                self.assertEqual(self.run_exe(name, "--version"), [f"{name} {version}"])


class UnitTests(WineTest):
    def test_they_pass_and_so_does_the_golden_hash(self):
        programs = [*BUILD.glob("tests/*.exe"), BUILD / "bin/golden-hash.exe"]
        self.assertLessEqual({"unit.io", "windows.system"}, {path.stem for path in programs})

        def run(path):
            shutil.copy(path, wine.folder)
            process = self.start_exe(path.stem)
            return process.wait(4 * harness.TIMEOUT), process.output()

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            for path, (status, output) in zip(programs, pool.map(run, programs)):
                with self.subTest(path.stem):
                    self.assertEqual(status, 0, output)


class Consoles(WineTest):
    def test_windows_bots_play_on_the_linux_server(self):
        lines = self.run_exe("breakout-bot", self.start_server().address, "--json", "--count", 2,
                             "--mode", "duel", "--seconds", 8)
        self.assert_played(json.loads(lines[-1]))

    def test_linux_bots_play_on_the_windows_server_by_both_families(self):
        server, port = self.start_windows_server("--data", FOLDER + r"\neue\Daten")
        vanished = self.start("breakout-bot", f"127.0.0.1:{port}", "--create-room")
        vanished.wait_for_line("^breakout://")
        vanished.stop(signal.SIGKILL)
        for host, seconds in (("127.0.0.1", 8), ("[::1]", 3)):
            self.assert_played(harness.run_bots(f"{host}:{port}", "--count", 2, "--mode", "duel",
                                                "--seconds", seconds))
        self.assertEqual(server.stop(signal.SIGINT), 0, server.output())  # Wine's Ctrl+C
        self.assertNotRegex(server.output(), "warning|error")
        for name in ("server.key", "breakout.db"):
            self.assertTrue((wine.folder / "neue/Daten" / name).exists(), name)

    def test_the_server_serves_the_site_and_keeps_its_port(self):
        _, port = self.start_windows_server()
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(f"http://127.0.0.1:{port}/", timeout=harness.TIMEOUT) as page:
            self.assertEqual(page.read(), (wine.folder / "web/index.html").read_bytes())
        self.assertTrue((wine.data / "breakout-server/server.key").exists())
        for bind in ([], ["--bind", "127.0.0.1"]):
            second = self.start_exe("breakout-server", "--port", port, *bind)
            self.assertEqual(second.wait(), 1, second.output())
            self.assertIn("cannot listen", second.output())

    def test_the_level_tool_expands_a_pattern(self):
        shutil.copy(harness.FIXTURES / "levels/Sample", wine.folder / "Stufe 林.set")
        [line] = self.run_exe("breakout-levels", "check", FOLDER + r"\*.set")
        self.assertIn(FOLDER + r"\Stufe 林.set: ok", line)


class Window(WineTest):
    def double_click(self, arguments=""):
        shutil.copy(BUILD / "bin/double-click.exe", wine.folder)
        return self.start_exe("double-click", rf'"{FOLDER}\breakout.exe" {arguments}')

    def close(self, game, window):
        press(window, "alt+F4")
        self.assertEqual(game.wait(), 0, game.output())

    def test_it_joins_a_room_and_plays_on_while_it_is_dragged(self):
        server = self.start_server(http=True)
        owner = self.start("breakout-bot", server.address, "--create-room")
        game = self.start_exe("breakout", "--name", "小林", owner.wait_for_line("^breakout://.*")[0])
        press(find_window("^(Room|Match)"), "Return")
        window = find_window("^Match - Co-op, score [1-9]")
        owner.stop()

        press(window, "Escape")  # the menu lets go of the mouse
        x, y = start = position(window)
        self.addCleanup(xdotool, "mouseup", 1)

        def drag():
            xdotool("mouseup", 1, "mousemove", x + 200, y + 12, "mousedown", 1,
                    *("sleep", 0.3, "mousemove_relative", 5, 5) * 3, "sleep", 0.3)
            return position(window) != start
        harness.wait_for(drag, "the drag to begin")
        before = server.metric("breakout_received_packets_total")
        harness.wait_for(lambda: server.metric("breakout_received_packets_total") > before + 100,
                         "the dragged window's packets")
        xdotool("mouseup", 1)
        self.assertEqual(server.status()["players"], 1)
        self.close(game, window)
        self.assertTrue(any("小林".encode() in path.read_bytes()
                            for path in wine.data.glob("breakout/replays/*.replay")))

    def test_it_hosts_and_prints_the_invite(self):
        game = self.start_exe("breakout", "--create-room")
        port, room = game.wait_for_line(r"^breakout://\S+:(\d+)/(\S+)").groups()
        totals = harness.run_bots(f"breakout://127.0.0.1:{port}/{room}", "--seconds", 3)
        self.assertEqual(totals["connected"], 1)
        self.close(game, find_window("^Room"))

    def test_it_keeps_its_settings(self):
        path = wine.data / "breakout/settings.json"
        # The second window can turn it off only if it found it on.
        for wanted in (True, False):
            game = self.double_click()
            window = find_window("^Home")
            press(window, "F11")
            harness.wait_for(
                lambda: path.exists() and json.loads(path.read_bytes())["fullscreen"] == wanted,
                "the setting to be saved")
            self.close(game, window)

    def test_a_failure_with_no_console_shows_a_message_box(self):
        game = self.double_click("--replay missing.replay")
        press(find_window("^Breakout cannot start"), "Return")
        self.assertEqual(game.wait(), 1)


if __name__ == "__main__":
    if "IN_OWN_NETWORK" not in os.environ and subprocess.run(
            [*UNSHARE, "true"], capture_output=True, check=False).returncode == 0:
        os.execvpe("unshare", [*UNSHARE, sys.executable, "-B", *sys.argv],
                   {**os.environ, "IN_OWN_NETWORK": "1"})
    harness.main()
