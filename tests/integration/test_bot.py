"""breakout-bot against a real server."""

import json
import resource
import signal
import socket
import subprocess

import harness


def fail_to_join(test, address, *arguments):
    """Returns the totals and the complaint."""
    result = harness.run("breakout-bot", address, "--json", *arguments)
    test.assertEqual(result.returncode, 1, result.stderr)
    return json.loads(result.stdout), result.stderr


class Joining(harness.TestCase):
    """These run against BREAKOUT_TEST_SERVER if it is set."""

    def test_bots_play_both_modes_under_both_netcodes(self):
        server = self.any_server()
        swarms = [self.start("breakout-bot", server.address, "--json", "--count", 4, "--seconds", 9,
                             "--mode", mode, "--netcode", netcode)
                  for mode, netcode in (("duel", "predict"), ("coop", "interpolate"))]
        for swarm in swarms:
            self.assertEqual(swarm.wait(), 0, swarm.output())
            totals = json.loads(swarm.stdout[0])
            self.assertEqual((totals["connected"], totals["disconnects"], totals["desyncs"]),
                             (4, 0, 0))
            for key in ("snapshots", "paddle_hits", "seen_hits", "bytes_in", "bytes_out"):
                self.assertGreater(totals[key], 0, key)
            self.assertLessEqual({"matches_finished", "phantom_misses", "phantom_losses"},
                                 totals.keys())

    def test_an_invite_or_a_code_leads_to_a_private_room(self):
        server = self.any_server()
        owner = self.start("breakout-bot", server.address, "--create-room", "--json")
        invite = owner.wait_for_line(r"^breakout://\S+/(\w+)#\w+$")
        guests = [self.start("breakout-bot", *way, "--json", "--seconds", 2.5) for way in (
            [f"  {invite[0].upper()} "],
            [server.address, "--room", invite[1].lower()],
            [invite[0], "--spectate"])]
        for guest in guests:
            self.assertEqual(guest.wait(), 0, guest.output())
            self.assertGreater(json.loads(guest.stdout[0])["snapshots"], 0)
        self.assertEqual(owner.stop(signal.SIGINT), 0)
        self.assertEqual(json.loads(owner.stdout[1])["connected"], 1)

    def test_an_unknown_room_or_a_wrong_key_is_an_error(self):
        server = self.any_server()
        _, complaint = fail_to_join(self, server.address, "--room", "AAAAAA")
        self.assertRegex(complaint, r"1 of 1 could not join.*\broom\b")
        totals, complaint = fail_to_join(self, f"breakout://{server.address}#{'B' * 51}A")
        self.assertIn("key", complaint)
        self.assertEqual(totals["connected"], 0)


class Party(harness.TestCase):
    def test_64_bots_fill_one_party_and_start_together(self):
        server = self.start_server(http=True)
        bots = self.start("breakout-bot", server.address, "--mode", "party", "--count", 64,
                          "--create-room", "--netcode", "interpolate", "--json")
        harness.wait_for(lambda: server.metric('breakout_mode_matches{mode="party"}') == 1)
        self.assertEqual(server.metric('breakout_mode_players{mode="party"}'), 64)
        self.assertEqual(server.metric("breakout_party_bots"), 0)
        harness.wait_for(lambda: server.metric("breakout_snapshots_total") > 64 * 10)
        self.assertEqual(bots.stop(), 0, bots.output())
        totals = json.loads(bots.stdout[-1])
        self.assertEqual((totals["connected"], totals["disconnects"], totals["desyncs"]),
                         (64, 0, 0))


class Refusals(harness.TestCase):
    def test_a_password_and_a_full_server(self):
        server = self.start_server("--password", "open sesame", "--max-players", 2)
        self.assertIn("password", fail_to_join(self, server.address)[1])
        totals, complaint = fail_to_join(self, server.address, "--password", "open sesame",
                                         "--count", 3, "--seconds", 2)
        self.assertEqual(totals["connected"], 2)
        self.assertIn("1 of 3 could not join", complaint)

    def test_a_closed_port_is_told_from_a_silent_one(self):
        with socket.socket(type=socket.SOCK_DGRAM) as silent:
            silent.bind(("127.0.0.1", 0))
            address = "127.0.0.1:%d" % silent.getsockname()[1]
            self.assertIn("UDP", fail_to_join(self, address, "--seconds", 0.2)[1])
            silent.connect(silent.getsockname())  # still ours, but closed to anyone else
            self.assertIn("Nothing listens", fail_to_join(self, address, "--seconds", 2)[1])

    def test_bad_usage_exits_2(self):
        for arguments in ([], ["localhost:99999"], ["localhost", "--seconds", "soon"],
                          ["localhost", "--count", "0"], ["localhost", "--room", "!"],
                          ["localhost", "--create-room", "--spectate"],
                          ["localhost", "--skill", "best"], ["localhost", "--name", " "],
                          ["localhost", "--name", "n" * 43]):
            result = harness.run("breakout-bot", *arguments)
            self.assertEqual((result.returncode, len(result.stderr.splitlines())), (2, 1), arguments)

    def test_half_of_an_unquoted_password_is_not_printed(self):
        result = harness.run("breakout-bot", "localhost", "--password", "open", "sesame")
        self.assertEqual(result.returncode, 2)
        self.assertNotIn("sesame", result.stderr)

    def test_the_limit_on_open_files_is_raised(self):
        server = self.start_server()
        limits = (24, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
        swarm = self.start("breakout-bot", server.address, "--count", 20, "--seconds", 2,
                           preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, limits))
        self.assertEqual(swarm.wait(), 0, swarm.output())


class Names(harness.TestCase):
    """The bot runs in a mount namespace whose only source of names is a hosts file of ours."""

    def start_bot(self, hosts, address):
        folder = self.folder()
        (folder / "hosts").write_text(hosts)
        (folder / "host.conf").write_text("multi on\n")
        (folder / "nsswitch.conf").write_text("hosts: files\n")
        prefix = ["unshare", "--map-root-user", "--mount", "sh", "-c",
                  'mount --bind "$0" /etc && exec "$@"', str(folder)]
        if subprocess.run([*prefix, "true"], capture_output=True, check=False).returncode != 0:
            self.skipTest("mount namespaces are not allowed here")
        return self.start("breakout-bot", address, "--create-room", prefix=prefix)

    def test_each_address_of_a_name_is_tried(self):
        for live, dead in (("127.0.0.2", "127.0.0.3"), ("127.0.0.3", "127.0.0.2")):
            server = self.start_server(bind=live)
            with socket.socket(type=socket.SOCK_DGRAM) as silent:
                silent.bind((dead, server.port))
                bot = self.start_bot("127.0.0.2 game.test\n127.0.0.3 game.test\n",
                                     f"game.test:{server.port}")
                bot.wait_for_line(r"^breakout://game\.test:")

    def test_an_unknown_name_is_named(self):
        bot = self.start_bot("", "gmae.test")
        self.assertEqual(bot.wait(), 1)
        self.assertIn('Cannot find "gmae.test"', bot.output())


if __name__ == "__main__":
    harness.main()
