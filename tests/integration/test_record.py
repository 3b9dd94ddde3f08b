"""breakout-server --record, read back with Python's own msgpack, and breakout --replay."""

import signal
import unittest

import harness
import msgpack

SCENE, END = 0, [2, "end"]


def records(folder):
    """The whole records of the folder's one replay, so far."""
    unpacker = msgpack.Unpacker(strict_map_key=False)
    for file in folder.glob("*.replay"):
        unpacker.feed(file.read_bytes())
    return list(unpacker)


class Record(harness.TestCase):
    def record_a_while(self):
        folder = self.folder() / "new" / "replays"
        server = self.start_server("--record", folder)
        self.start("breakout-bot", server.address, "--mode", "duel", "--count", 2)
        harness.wait_for(lambda: len(records(folder)) > 10, "scenes to reach the disk")
        return server, folder

    def test_a_match_is_recorded_to_the_server_s_last_tick(self):
        server, folder = self.record_a_while()
        self.assertEqual(server.stop(), 0)
        header, *body, end = records(folder)
        self.assertEqual(header[:2], ["breakout-replay", 1])
        self.assertEqual(header[6], "Arenas")
        self.assertEqual(sorted(name for name, _ in header[9][2]), ["Robot 1", "Robot 2"])
        ticks = [record[1] for record in body if record[0] == SCENE]
        self.assertEqual(ticks, list(range(ticks[0], ticks[-1] + 1, 3)))
        self.assertEqual(end, END)

    def test_a_crash_leaves_what_was_written(self):
        server, folder = self.record_a_while()
        server.stop(signal.SIGKILL)
        self.assertEqual(records(folder)[-1][0], SCENE)

    def test_recording_goes_on_after_the_folder_is_deleted(self):
        folder = self.folder() / "replays"
        server = self.start_server("--record", folder)
        folder.rmdir()
        self.start("breakout-bot", server.address, "--mode", "duel", "--count", 2)
        harness.wait_for(lambda: records(folder), "a replay")

    def test_the_limit_deletes_only_recordings_and_says_so(self):
        server, folder = self.record_a_while()
        server.stop()
        recorded, = folder.glob("*.replay")
        recorded.write_bytes(bytes(2 << 20) + recorded.read_bytes())
        copied = folder / "20010101-000000-000-00000001.replay"
        copied.write_bytes(recorded.read_bytes())
        server = self.start_server("--record", folder, "--record-limit", 1)
        server.wait_for_line(f"deleted the oldest 1 of 1 recordings, up to {recorded.name}")
        self.assertEqual(list(folder.glob("*.replay")), [copied])

    def test_a_folder_that_cannot_be_made_is_one_clear_line(self):
        data = self.folder()
        (data / "file").touch()
        result = harness.run("breakout-server", "--bind", "127.0.0.1", "--port", 0, "--data", data,
                             "--record", data / "file")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"cannot record in \S+file: not a directory\n$")


@unittest.skipUnless((harness.BIN / "breakout").exists(), "the desktop client is not built")
class Replay(harness.TestCase):
    def test_any_other_file_is_one_clear_line(self):
        folder = self.folder()
        whole = (harness.FIXTURES / "duel-v1.replay").read_bytes()
        files = {
            "empty": (b"", "the file is empty"),
            "picture": (b"\x89PNG" + bytes(100), "it is not a Breakout replay"),
            "newer": (whole.replace(b"-replay\x01", b"-replay\x03"), "needs a newer Breakout"),
            "damaged": (whole[:4000] + b"\xc1" * 8 + whole[4008:], "it is damaged at byte"),
            "missing": (None, "no such file"),
        }
        for name, (contents, cause) in files.items():
            if contents is not None:
                (folder / name).write_bytes(contents)
            result = harness.run("breakout", "--replay", folder / name,
                                 env={"SDL_VIDEODRIVER": "dummy", "XDG_DATA_HOME": str(folder)})
            self.assertEqual(result.returncode, 1)
            self.assertRegex(result.stderr, rf"\Abreakout: cannot play \S+{name}: .*{cause}.*\n\Z")


if __name__ == "__main__":
    harness.main()
