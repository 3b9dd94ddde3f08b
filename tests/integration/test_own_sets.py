"""A room's own level set with real processes: --set-file, restarts, and the host's switch."""

import shutil
import signal

import harness

SAMPLE = harness.FIXTURES / "levels" / "Sample"


def stored_sets(server):
    return list((server.data / "rooms").glob("*.sets/" + "?" * 16))


def bring(server, file):
    return harness.run("breakout-bot", server.address, "--create-room", "--set-file", file,
                       "--seconds", "20")


class OwnSets(harness.TestCase):
    def test_a_set_is_stored_once_comes_back_and_goes_with_its_room(self):
        server = self.start_server()
        bot = self.start("breakout-bot", server.address, "--create-room", "--set-file", SAMPLE)
        code = bot.wait_for_line(r"/(\w{6})#")[1]
        [stored] = harness.wait_for(lambda: stored_sets(server), "the set's file")
        self.assertEqual(stored.read_bytes(), SAMPLE.read_bytes())
        [state] = harness.wait_for(lambda: list((server.data / "rooms").glob("*.state")))

        shutil.rmtree(stored.parent)
        harness.wait_for(stored.exists, "the set's file to be written again")
        written = stored.stat().st_mtime_ns
        server.stop(signal.SIGKILL)
        (stored.parent / "left-by-a-crash").write_text("")

        server = self.start_server(data=server.data, port=server.port)
        guest = server.connect("Guest")
        guest.join(code)
        room = guest.wait_until(lambda: guest.room)
        self.assertEqual((room.settings.levels, room.level_count), ("Sample", 2))
        harness.wait_for(lambda: list(stored.parent.iterdir()) == [stored], "tidying")
        self.assertEqual(stored.stat().st_mtime_ns, written)

        harness.wait_for(lambda: guest.scene, "the bot's return")
        bot.stop()
        guest.close()
        harness.wait_for(lambda: not stored.parent.exists() and not state.exists(), "removal")

    def test_a_host_turns_uploads_off(self):
        for server in (self.start_server("--own-set-memory", "0"),
                       self.start_server(env={"BREAKOUT_OWN_SET_MEMORY": "0"})):
            result = bring(server, SAMPLE)
            self.assertEqual(result.returncode, 1)
            self.assertIn("turned off players' own level sets", result.stderr)

    def test_a_missing_or_faulty_file_is_an_error(self):
        server = self.start_server()
        faulty = self.folder() / "Voyage"
        self.assertIn("no such file", bring(server, faulty).stderr)
        faulty.write_bytes(SAMPLE.read_bytes().replace(b"abc", b"aQc"))
        result = bring(server, faulty)
        self.assertEqual(result.returncode, 1)
        self.assertIn("line 9: unknown brick 'Q'", result.stderr)
        self.assertEqual(harness.run("breakout-bot", server.address, "--set-file", SAMPLE).returncode, 2)


if __name__ == "__main__":
    harness.main()
