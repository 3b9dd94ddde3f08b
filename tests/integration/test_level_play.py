"""breakout-levels play, on levels that are hard to finish."""

import json
import unittest

import harness

BENDS = ["." * 14, "E" * 13, "." * 14, "." + "E" * 13]


def level(*rows):
    bricks = [row.ljust(14, ".") for row in rows] + ["." * 14] * (18 - len(rows))
    return "\n".join(["Level:", "", "", "Bricks:", *bricks, "Bonus:", *["." * 14] * 18, ""])


class Play(harness.TestCase):
    def play_text(self, text, name="Set"):
        path = self.folder() / name
        path.write_text(text)
        result = harness.run("breakout-levels", "play", "--json", path)
        [report] = json.loads(result.stdout)
        return result.returncode, report

    def assert_promises_kept(self, report):
        self.assertEqual(report["finished"] + report["skipped"], report["levels"])
        self.assertEqual(report["violations"], 0)
        self.assertLessEqual(report["longest_level_s"], 600)

    def test_only_bricks_sealed_in_steel_are_removed(self):
        status, report = self.play_text(level("ddd") + level("E#@") + level("ddE", "EEE.d"))
        self.assertEqual(status, 0)
        self.assert_promises_kept(report)
        counts = [report[key] for key in ("levels", "skipped", "bricks_broken", "bricks_by_help")]
        self.assertEqual(counts, [3, 1, 6, 2])
        self.assertEqual(report["levels_demolished"], 1)

    def test_a_level_whose_bricks_are_all_sealed_fails(self):
        status, report = self.play_text(level("ddE", "EEE"))
        self.assertEqual((status, report["ok"], report["levels_sealed"]), (1, False, 1))

    def test_help_does_not_hide_a_stall(self):
        status, report = self.play_text(level("d" * 14, *BENDS * 4))
        self.assertEqual(status, 0)
        self.assertGreater(report["longest_player_stall_s"], 2 * report["longest_stall_s"])
        self.assertEqual(report["levels_helped"], 1)
        self.assertGreaterEqual(report["bricks_by_any_help"], report["bricks_by_help"])

    def test_an_arena_is_played_as_a_duel(self):
        status, report = self.play_text(level(), "N_Empty")
        self.assertEqual((status, report["skipped"], report["finished"]), (0, 0, 1))
        self.assertGreater(report["bricks_broken"], 50)

    def test_awkward_levels_finish(self):
        maze = level(*["z" * 14] * 6, *BENDS * 3)
        behind_stone = level("c" * 14, *["#" * 14] * 8)
        seeds = level(*["!" * 14] * 18)
        status, report = self.play_text(maze + behind_stone + seeds)
        self.assertEqual(status, 0)
        self.assert_promises_kept(report)

    def test_a_broken_file_names_its_line(self):
        status, report = self.play_text(level("d")[:100])
        self.assertEqual(status, 1)
        self.assertIn("line 10", report["error"])


if __name__ == "__main__":
    unittest.main()
