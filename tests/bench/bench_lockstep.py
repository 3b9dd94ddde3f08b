#!/usr/bin/python3
"""A three-minute duel between two Python players on a server in lockstep, as Markdown rows. Linux.

Both players only return the ball, so the duel goes its full length. It is timed from the start of
the match to the end of its third minute of play.
"""

import sys
import time
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "integration"))
import harness
from bench_server import cpu_seconds, row
from breakout import follow_ball

SECONDS, TICK_RATE, ROUNDS, TARGET = 180, 60, 3, 20


def play(server: harness.Server) -> tuple[float, float, float, float]:
    """The wall time, the match's own time, and the CPU time of the players and the server."""
    ann, ben = (server.connect(name, steer=follow_ball) for name in ("Ann", "Ben"))
    ben.join(ann.create_room("duel", seconds=SECONDS, goals=15))
    wall, players, serving = time.monotonic(), time.process_time(), cpu_seconds(server)
    ann.start()
    ann.wait_until(lambda: ann.scene.phase in ("sudden death", "over"), timeout=None)
    measured = (time.monotonic() - wall, ann.scene.tick / TICK_RATE, time.process_time() - players,
                cpu_seconds(server) - serving)
    ann.close()
    ben.close()
    return measured


def main() -> int:
    with harness.Server(None, seed=1, lockstep=True) as server:
        wall, played, players, serving = sorted(play(server) for _ in range(ROUNDS))[ROUNDS // 2]
    row("Match time", "Wall time", "CPU of both players", "CPU of the server", "Speed", "Target")
    row(*["---"] * 6)
    row(f"{played:.0f} s", f"{wall:.1f} s", f"{players:.1f} s", f"{serving:.1f} s",
        f"{played / wall:.0f} times real time", f"at least {TARGET} times")
    return played < SECONDS or played / wall < TARGET


if __name__ == "__main__":
    sys.exit(main())
