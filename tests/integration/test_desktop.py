"""The real desktop program with no display, against real servers and bots."""

import os
import signal
import socket
from pathlib import Path

import harness


class Desktop(harness.TestCase):
    def headless(self, home=None):
        return {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "none",
                "XDG_DATA_HOME": str(home or self.folder())}

    def wait_for_recording(self, home):
        """The program records what it plays, so a growing replay shows that it plays."""
        def recorded():
            return sum(path.stat().st_size for path in home.glob("breakout/replays/*.replay"))
        first = harness.wait_for(recorded, "a replay")
        harness.wait_for(lambda: recorded() > first, "the replay to grow")

    def network_sockets(self, *arguments):
        """The UDP and TCP sockets that the program holds once it has set up its game."""
        home = self.folder()
        game = self.start("breakout", *arguments, env=self.headless(home))
        if "--create-room" in arguments:
            game.wait_for_line("^breakout://")
        else:
            self.wait_for_recording(home)
        process = Path(f"/proc/{game.popen.pid}")
        held = {os.path.basename(os.path.realpath(link)) for link in (process / "fd").iterdir()}
        rows = [row.split() for table in (process / "net").glob("[ut][dc]p*")
                for row in table.read_text().splitlines()[1:]]
        self.assertEqual(game.stop(), 0, game.output())
        return [row[1] for row in rows if f"socket:[{row[9]}]" in held]

    def test_only_hosting_opens_a_network_socket(self):
        self.assertEqual(self.network_sockets("--mode", "duel"), [])
        self.assertNotEqual(self.network_sockets("--create-room"), [])

    def test_an_address_goes_straight_into_play(self):
        server = self.any_server()
        homes = {netcode: self.folder() for netcode in ("predict", "interpolate")}
        games = [self.start("breakout", server.address, "--mode", "duel", "--name", netcode,
                            "--netcode", netcode, env=self.headless(home))
                 for netcode, home in homes.items()]
        for home in homes.values():
            self.wait_for_recording(home)
        for game in games:
            self.assertEqual(game.stop(signal.SIGTERM), 0, game.output())
        for name, home in homes.items():
            replays = b"".join(path.read_bytes() for path in home.glob("breakout/replays/*.replay"))
            self.assertIn(name.encode(), replays)

    def test_a_created_room_prints_one_invite_that_others_can_use(self):
        server = self.any_server()
        owner = self.start("breakout", server.address, "--create-room", env=self.headless())
        invite, code = owner.wait_for_line(rf"^(breakout://\S+:{server.port}/(\w+)#\w+)$").groups()
        self.assertEqual(harness.run_bots(invite, "--seconds", "1")["connected"], 1)
        self.assertEqual(
            harness.run_bots(server.address, "--room", code, "--seconds", "1")["connected"], 1)
        self.assertEqual(owner.stop(), 0, owner.output())
        self.assertEqual(owner.stdout, [invite])

    def test_a_private_match_is_watched_by_its_code(self):
        server = self.any_server()
        bot = self.start("breakout-bot", server.address, "--create-room", "--mode", "duel",
                         "--count", "2")
        code = bot.wait_for_line(r"^breakout://\S+/(\w+)#")[1]
        home = self.folder()
        watcher = self.start("breakout", server.address, "--room", code.lower(), "--spectate",
                             "--name", "Onlooker", env=self.headless(home))
        self.wait_for_recording(home)
        self.assertEqual(watcher.stop(), 0, watcher.output())
        self.assertNotIn(b"Onlooker", next(home.glob("breakout/replays/*.replay")).read_bytes())

    def test_an_unknown_room_is_an_error(self):
        result = harness.run("breakout", self.any_server().address, "--room", "AAAAAA",
                             env=self.headless())
        self.assertEqual(result.returncode, 1)
        self.assertIn("no room with that code", result.stderr)

    def test_no_answer_names_the_likely_causes(self):
        with socket.socket(type=socket.SOCK_DGRAM) as deaf:
            deaf.bind(("127.0.0.1", 0))
            result = harness.run("breakout", f"127.0.0.1:{deaf.getsockname()[1]}",
                                 env=self.headless())
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, "No answer.*UDP.*TCP.*firewall")

    def test_bad_usage_gets_one_line_that_names_the_cause(self):
        for arguments, cause in [(["localhost:0"], "port"), (["--mode", "chess"], "--mode"),
                                 (["--room", "ABCDEF"], "ADDRESS"), (["--name", " "], "--name"),
                                 (["--paddle-rule", "edge,bite=99"], "bite"),
                                 (["localhost", "--lab"], "--lab")]:
            with self.subTest(arguments):
                result = harness.run("breakout", *arguments, env=self.headless())
                self.assertEqual(result.returncode, 2)
                self.assertEqual(len(result.stderr.splitlines()), 1)
                self.assertIn(cause, result.stderr)

    def test_half_of_an_unquoted_password_is_not_printed(self):
        result = harness.run("breakout", "localhost", "--password", "open", "sesame",
                             env=self.headless())
        self.assertEqual(result.returncode, 2)
        self.assertNotIn("sesame", result.stderr)


if __name__ == "__main__":
    harness.main()
