"""breakout-server as a host meets it: flags, failures to start, signals, HTTP and the probe."""

import contextlib
import json
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import time

import harness

STORED = harness.FIXTURES / "server-data-v1"
STORED_KEY = "Q3HOTVTDXKOUJ4SV5SC2AVU6VOFLNHU7IRMJMHRN62XOH2EFBBSQ"


def start_duel(test, server, *arguments):
    bots = test.start("breakout-bot", server.address, "--mode", "duel", "--count", 2, *arguments)
    harness.wait_for(lambda: server.status()["matches"] == 1, "a match")
    return bots


class Starting(harness.TestCase):
    def refusal(self, status, *arguments, env=None):
        """Runs a server that must fail with one line, and returns the line."""
        result = harness.run("breakout-server", "--bind", "127.0.0.1", "--port", 0, "--data",
                             self.folder(), *arguments, env=env)
        self.assertEqual(result.returncode, status, result.stderr)
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)
        return result.stderr

    def test_bad_flags_are_named(self):
        for arguments, cause in [
                (["--colour"], "unknown option --colour"), (["-x"], "unknown option -x"),
                (["--port"], "--port needs a value"), (["--port", "65536"], "from 0 to 65535"),
                (["--port", "1\n2"], "'1?2'"), (["--max-players", "0"], "--max-players"),
                (["--print-key=1"], "takes no value"), (["stray"], "'stray'"),
                (["--log-level", "loud"], "debug|info|warning|error"),
                (["--http", "8080"], "a host and a port"), (["--admin", "ABC"], "--admin 'ABC'"),
                (["--trusted-proxy", "caddy"], "numeric"), (["--public-url", "a.org"], "https://"),
                (["--key", " "], "the path is empty"),
                (["--http", "http://127.0.0.1:0"], "a host and a port"),
                (["--admin", f"{STORED_KEY},{STORED_KEY}"], "repeat the flag"),
                (["--password", os.fsdecode(b"s\xe9same")], "not UTF-8"),
                (["--bind", "a b c"], "--bind"), (["--paddle-rule", "edge,bite=99"], "bite"),
                (["--name", "n" * 65], "at most 64 bytes")]:
            with self.subTest(arguments):
                self.assertIn(cause, self.refusal(2, *arguments))
        self.assertIn("BREAKOUT_DRAIN", self.refusal(2, env={"BREAKOUT_DRAIN": "soon"}))

    def test_a_refusal_does_not_show_the_password(self):
        self.assertNotIn("sesame", self.refusal(2, "--password", "sesame" * 30))
        self.assertNotIn("sesame", self.refusal(2, "--pasword=sesame"))
        self.assertNotIn("sesame", self.refusal(2, "--password", "open", "sesame"))

    def test_the_manual_covers_every_flag(self):
        manual = (harness.ROOT / "docs" / "hosting.md").read_text()
        flags = [line.split()[0] for line in harness.run("breakout-server", "--help").stdout
                 .splitlines() if line.startswith("  --")]
        self.assertIn("--max-per-address", flags)
        self.assertEqual([flag for flag in flags if f"`{flag}" not in manual], [])

    def test_flags_override_their_variables(self):
        server = self.start_server("--name", "flag", http=True, env={
            "BREAKOUT_NAME": "twin", "BREAKOUT_MAX_PLAYERS": " 7\r", "BREAKOUT_PORT": "unread",
            "BREAKOUT_LOG_FORMAT": "JSON", "BREAKOUT_DRAIN": "",
            "BREAKOUT_ADMIN": f"{STORED_KEY}:{STORED_KEY.lower()}"})
        self.assertEqual((server.status()["name"], server.status()["max_players"]), ("flag", 7))
        self.assertEqual({json.loads(line)["level"] for line in server.stderr}, {"info"})

    def test_settings_that_no_shell_has_tidied(self):
        home, elsewhere = self.folder(), self.folder()
        shutil.copytree(STORED, home / "data")
        shutil.copytree(harness.FIXTURES / "levels", home / "levels")
        server = self.start("breakout-server", "--bind", "127.0.0.1", cwd=elsewhere, env={
            "HOME": str(home), "BREAKOUT_PORT": "0\r", "BREAKOUT_DATA": "~/data/\r",
            "BREAKOUT_LEVELS": " ~/levels :\r", "BREAKOUT_RECORD": " ~/replays \r",
            "BREAKOUT_ADMIN": f"{STORED_KEY}\n: ", "BREAKOUT_KEY": "\r", "BREAKOUT_DRAIN": " ",
            "BREAKOUT_HTTP": "\r"})
        server.wait_for_line(f"key {STORED_KEY}")
        self.assertNotIn("warning", server.output())
        self.assertTrue((home / "replays").is_dir())
        self.assertEqual(list(elsewhere.iterdir()), [])

    def test_busy_ports(self):
        server = self.start_server(http=True)
        self.assertIn(f"UDP at {server.address}: address already in use",
                      self.refusal(1, "--port", server.port))
        self.assertIn("already in use", self.refusal(1, "--http", f"127.0.0.1:{server.http_port}"))

    def test_unusable_data_is_reported_and_left_alone(self):
        data = self.folder()
        (data / "server.key").write_text("damaged")
        self.assertIn("not a directory", self.refusal(1, "--data", data / "server.key" / "data"))
        self.assertIn("server.key", self.refusal(1, "--data", data))
        self.assertEqual((data / "server.key").read_text(), "damaged")

        shutil.copytree(STORED, data, dirs_exist_ok=True)
        with contextlib.closing(sqlite3.connect(data / "breakout.db")) as database:
            database.execute("PRAGMA user_version = 3")
        newer = (data / "breakout.db").read_bytes()
        self.assertIn("newer release", self.refusal(1, "--data", data))
        self.assertEqual((data / "breakout.db").read_bytes(), newer)

    def test_the_first_release_s_data_still_loads(self):
        server = self.start_server(data=shutil.copytree(STORED, self.folder() / "data"), http=True)
        self.assertEqual(server.key, STORED_KEY)
        self.assertEqual(json.loads(server.get("/scores")[1]), {
            "coop": [{"set": "Voyage", "difficulty": "normal", "team_size": 2,
                      "rules_version": 1, "kind": "set",
                      "runs": [{"names": 'Red, "Blue"', "score": 12500, "levels_cleared": 4}]}],
            "rules_version": 2, "duel": [],
            "earlier_rules": [{"rules_version": 1, "duel": [{"name": "Grün", "wins": 3}]}]})
        self.assertEqual(json.loads(server.get("/scores?set=Other")[1])["coop"], [])
        self.assertEqual(len(json.loads(server.get("/scores?set=voyage")[1])["coop"]), 1)
        banned_address = harness.run("breakout-bot", server.address, "--seconds", 30)
        self.assertIn("banned", banned_address.stderr)

    def test_levels_in_the_data_folder_do_not_put_the_key_in_the_log(self):
        data = self.folder()
        self.assertNotIn("secret", self.start_server("--levels", data, data=data).output())

    def test_servers_can_share_a_data_folder(self):
        data = self.folder()
        first, second = (self.start_server(data=data) for _ in range(2))
        self.assertEqual(first.key, second.key)
        self.assertNotIn("error", first.output() + second.output())

    def test_a_key_can_be_made_in_advance(self):
        path = self.folder() / "shared.key"
        printed = harness.run("breakout-server", "--key", path, "--print-key").stdout
        self.assertEqual(printed, self.start_server("--key", path).key + "\n")


class Running(harness.TestCase):
    def test_bots_can_play(self):
        server = self.any_server()
        totals = harness.run_bots(server.address, "--count", 2, "--mode", "duel", "--seconds", 3)
        self.assertEqual((totals["connected"], totals["disconnects"]), (2, 0))
        self.assertGreater(totals["snapshots"], 0)

    def test_what_http_shows_and_hides(self):
        name = 'A "quoted" \\ näme'
        server = self.start_server("--name", name, "--password", "sesame", "--log-level", "debug",
                                   http=True)
        self.assertEqual([server.get(path)[0] for path in ("/healthz", "/readyz", "/", "/../x")],
                         [200, 200, 404, 404])
        self.assertEqual(server.get("/status", "POST")[0], 405)
        self.assertEqual(server.get("/status", "HEAD"), (200, ""))
        self.assertEqual(harness.run("breakout-bot", server.address, "--seconds", 30,
                                     "--password", "sesame?").returncode, 1)
        start_duel(self, server, "--password", "sesame")
        owner = self.start("breakout-bot", server.address, "--create-room", "--password", "sesame")
        code = owner.wait_for_line(r"breakout://.*/(\w+)#")[1]
        harness.wait_for(lambda: server.metric("breakout_rooms") == 2, "the private room")

        status = server.status()
        self.assertEqual((status["name"], status["players"]), (name, 3))
        self.assertEqual([(room["mode"], room["players"]) for room in status["rooms"]],
                         [("duel", 2)])
        published = "".join(server.get(path)[1] for path in ("/status", "/scores", "/metrics"))
        for secret in (code, "127.0.0.1", "sesame"):
            self.assertNotIn(secret, published)
        self.assertNotIn("sesame", server.output())

    def test_metrics_count_junk_and_satisfy_promtool(self):
        server = self.start_server(http=True)
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as junk:
            for datagram in (b"", b"hello?", bytes(1201)):
                junk.sendto(datagram, (server.host, server.port))
        dropped = 'breakout_dropped_packets_total{{reason="{}"}}'.format
        harness.wait_for(lambda: server.metric(dropped("oversized")) == 1, "the drops")
        self.assertEqual(server.metric(dropped("malformed")), 2)
        if not shutil.which("promtool"):
            self.skipTest("promtool is not installed")
        subprocess.run(["promtool", "check", "metrics"], input=server.get("/metrics")[1],
                       text=True, check=True)

    def test_stalled_http_clients_hold_up_neither_ticks_nor_the_exit(self):
        server = self.start_server(http=True)
        stalled = [self.enterContext(socket.create_connection((server.host, server.http_port)))
                   for _ in range(16)]
        for connection in stalled:
            connection.sendall(b"GET /metrics HT")
        totals = harness.run_bots(server.address, "--count", 2, "--mode", "duel", "--seconds", 2)
        self.assertGreater(totals["snapshots"], 0)
        self.assertEqual(server.stop(signal.SIGINT), 0)

    def test_a_full_server_is_healthy_but_not_ready(self):
        server = self.start_server("--max-players", 2, http=True)
        start_duel(self, server)
        self.assertEqual(server.get("/readyz"), (503, "full\n"))
        harness.wait_for(lambda: server.get("/healthz")[0] == 200, "health")

    def test_probe(self):
        server = self.start_server("--name", "Probed")
        found = harness.run("breakout-server", "--probe", server.host,
                            env={"BREAKOUT_PORT": str(server.port)})
        self.assertEqual(found.returncode, 0, found.stderr)
        self.assertIn(f'{server.address} is healthy: "Probed"', found.stdout)
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as silent:
            silent.bind(("127.0.0.1", 0))
            port = silent.getsockname()[1]
            lost = harness.run("breakout-server", "--probe", f"127.0.0.1:{port}")
        self.assertEqual(lost.returncode, 1)
        self.assertIn("published as UDP", lost.stderr)


class Signals(harness.TestCase):
    def test_a_stall_is_skipped_and_nobody_is_dropped(self):
        server = self.start_server(http=True)
        bots = start_duel(self, server, "--json")
        server.signal(signal.SIGSTOP)
        time.sleep(1)
        server.signal(signal.SIGCONT)
        harness.wait_for(lambda: server.metric("breakout_skipped_ticks_total") >= 50, "the skip")
        harness.wait_for(lambda: server.get("/healthz")[0] == 200, "health")
        self.assertEqual(bots.stop(), 0)
        self.assertEqual(json.loads(bots.stdout[-1])["disconnects"], 0)

    def test_hangup_reloads_levels_beside_a_match(self):
        folder = self.folder()
        server = self.start_server("--levels", folder, http=True, env={"XDG_DATA_DIRS": "/none"})
        start_duel(self, server)
        server.signal(signal.SIGHUP)
        before = int(server.wait_for_line(r"reloaded: (\d+)")[1])
        grid = "dddddddddddddd\n" * 18
        (folder / "Added").write_text(
            f"Level:\nAuthor\nTitle\nBricks:\n{grid}Bonus:\n{grid.replace('d', '.')}")
        (folder / "Broken").write_text("Version: 1.00\nLevel:\n")
        server.signal(signal.SIGHUP)
        server.wait_for_line(f"reloaded: {before + 1} ")
        self.assertIn("Broken", server.output())
        self.assertEqual(server.status()["matches"], 1)
        self.assertEqual(server.metric("breakout_matches_started_total"), 1)

    def test_a_drain_keeps_matches_and_a_second_signal_ends_it(self):
        server = self.start_server("--drain", 3600, http=True)
        start_duel(self, server)
        server.signal(signal.SIGTERM)
        harness.wait_for(lambda: server.get("/readyz") == (503, "draining\n"), "the drain")
        self.assertEqual(harness.run("breakout-bot", server.address, "--seconds", 30).returncode, 1)
        ticks = server.metric("breakout_ticks_total")
        harness.wait_for(lambda: server.metric("breakout_ticks_total") > ticks + 10, "more ticks")
        self.assertEqual(server.stop(), 0)

    def test_a_drain_ends_at_its_limit_or_when_nothing_runs(self):
        self.assertEqual(self.start_server("--drain", 3600).stop(), 0)
        server = self.start_server("--drain", 1, http=True)
        start_duel(self, server)
        self.assertEqual(server.stop(), 0)


if __name__ == "__main__":
    harness.main()
