"""Compares the sweep with the exact reference in tests/oracle."""
import itertools
import os
import random
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "oracle"))
import check_sweep

PROGRAM = str(Path(os.environ["BREAKOUT_BIN"]) / "trace-shots")
SEED = int(os.environ.get("BREAKOUT_TEST_SEED", "1"))


class SweepTest(unittest.TestCase):
    def compare(self, shots):
        cases = [(shot, check_sweep.reference(shot)) for shot in shots]
        self.assertEqual(check_sweep.check(PROGRAM, cases), 0)

    def compare_random(self, count, **board):
        print("seed", SEED)
        rng = random.Random(SEED)
        shots = (check_sweep.random_shot(rng, f"shot {n}", **board) for n in itertools.count())
        cases = list(check_sweep.decidable(shots, count))
        self.assertEqual(check_sweep.check(PROGRAM, cases), 0)
        return [result for _, result in cases]

    def test_named_shots(self):
        self.compare(check_sweep.named_shots())

    def test_random_shots(self):
        results = self.compare_random(1500)
        self.assertEqual({hit.kind for result in results for hit in result.hits},
                         {"face", "corner"})

    def test_bricks_that_take_several_hits(self):
        results = self.compare_random(700, kinds="123#", cell=(40, 20))
        self.assertTrue(any(len({hit.cells for hit in result.hits}) < len(result.hits)
                            for result in results))

    def test_cells_smaller_than_the_ball(self):
        self.compare_random(60, cols=12, rows=12, cell=(9, 5), kinds="12", top_speed=40)

    def test_a_malformed_line_is_named(self):
        good = check_sweep.encode(next(check_sweep.named_shots()))
        done = subprocess.run([PROGRAM], input=f"{good}\n{good[:-1]}\n", text=True,
                              capture_output=True, check=False)
        self.assertEqual(done.returncode, 1)
        self.assertIn("line 2", done.stderr)


if __name__ == "__main__":
    unittest.main()
