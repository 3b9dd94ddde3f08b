"""breakout-levels check, and the level folders of a real server."""

import json
import os
import unittest
from pathlib import Path
from xml.etree import ElementTree

import harness

SAMPLE = harness.FIXTURES / "levels" / "Sample"


def check(*files):
    result = harness.run("breakout-levels", "check", "--json", *files)
    return result.returncode, json.loads(result.stdout)


class Check(harness.TestCase):
    def test_a_good_file_is_counted(self):
        report = {"file": str(SAMPLE), "ok": True, "levels": 3, "bricks": 37}
        self.assertEqual(check(SAMPLE), (0, [report]))

    def test_each_bad_file_gets_its_cause(self):
        folder = self.folder()
        level = b"".join(SAMPLE.read_bytes().splitlines(keepends=True)[1:42])
        files = {
            "cut": (level[:200], "line 15: the file ends in the middle of level 1"),
            "empty": (b"", "line 1: the file holds no level"),
            "huge": (b"\n" * (4 * 2**20 + 1), "at most 4 MiB"),
            "long": (level * 4001, "line 164001: a set holds at most 4000 levels"),
            os.fsdecode(b'"\xff\n'): (b"\xff\x1b?", "line 1: expected"),
        }
        for name, (contents, _) in files.items():
            (folder / name).write_bytes(contents)
        status, reports = check(*(folder / name for name in files), folder / "missing", SAMPLE)

        self.assertEqual(status, 1)
        self.assertEqual([report["ok"] for report in reports], [False] * 6 + [True])
        for report, cause in zip(reports, [cause for _, cause in files.values()] + ["no such"]):
            self.assertIn(cause, report["error"])

    def test_every_fault_is_listed(self):
        file = self.folder() / "Faulty"
        file.write_bytes(SAMPLE.read_bytes().replace(b"abc", b"aQc").replace(b"..p...", b"..S..."))
        faults = ["line 9: unknown brick 'Q' in column 4", "line 28: unknown extra 'S' in column 3"]
        status, [report] = check(file)
        self.assertEqual((status, report["error"], report["errors"]), (1, faults[0], faults))
        lines = harness.run("breakout-levels", "check", file).stdout.splitlines()
        self.assertEqual(lines, [f"{file}: {fault}" for fault in faults])

    def test_bad_usage_exits_2(self):
        for arguments in ([], ["check"], ["verify", SAMPLE]):
            self.assertEqual(harness.run("breakout-levels", *arguments).returncode, 2)

    def test_every_installed_set_loads(self):
        files = sorted(Path("/usr/share/games").glob("lbreakout*/levels/*"))
        if not files:
            raise unittest.SkipTest("no LBreakout sets are installed")
        status, reports = check(*files)
        self.assertEqual([report for report in reports if not report["ok"]], [])
        self.assertEqual(status, 0)
        for file, report in zip(files, reports):
            self.assertEqual(report["levels"], file.read_bytes().splitlines().count(b"Level:"), file)


class Draw(harness.TestCase):
    def test_the_picture_has_every_brick_and_title_as_text(self):
        file = self.folder() / "<Mine>"
        file.write_bytes(SAMPLE.read_bytes().replace(b"Bricks ahead", b"<script>&\xef\xbf\xbf\xff"))
        picture = ElementTree.fromstring(harness.run("breakout-levels", "draw", file).stdout)
        texts = ["".join(text.itertext()) for text in picture.findall(".//{*}text")]
        self.assertLessEqual({"<Mine>3 levels", "1 Café wall", "2 <script>&\ufffd"}, set(texts))
        bricks = [use.get("href")[1:] for use in picture.findall(".//{*}use[@x]")]
        self.assertEqual(len(bricks), 37)
        self.assertLessEqual(set(bricks), {shape.get("id") for shape in picture.iter()})

    def test_a_faulty_file_gives_no_picture(self):
        file = self.folder() / "Faulty"
        file.write_bytes(SAMPLE.read_bytes()[:-20])
        result = harness.run("breakout-levels", "draw", file)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("the file ends in the middle of level 3", result.stderr)


class Folders(harness.TestCase):
    def test_a_broken_file_is_reported_and_the_server_starts(self):
        folder = self.folder()
        (folder / "Broken").write_bytes(SAMPLE.read_bytes().replace(b"abc", b"aQc"))
        os.mkfifo(folder / "pipe")
        server = self.start_server("--levels", folder, "--levels", folder / "missing")
        server.wait_for_line(r"skipped \S+Broken: line 9: unknown brick 'Q'")
        server.wait_for_line(r"cannot list \S+missing")

    def test_installed_sets_are_found(self):
        data = self.folder()
        folder = data / "games" / "lbreakouthd" / "levels"
        folder.mkdir(parents=True)
        (folder / "Telltale").write_text("not a level\n")
        server = self.start_server(env={"XDG_DATA_DIRS": f"/nowhere:{data}"})
        server.wait_for_line(r"skipped \S+Telltale: line 1")


if __name__ == "__main__":
    harness.main()
