"""Checks that Debian's LBreakout sets load and save, and that a bot finishes them in time.

Prints a table, and exits 1 on a missed target. scripts/test-levels installs the sets and runs this.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Report = dict[str, Any]

# Each game's sets and levels. A later release of its package may hold more.
GAMES = {"lbreakouthd": (135, 3420), "lbreakout2": (113, 2416)}
LEVEL_LINES = 41
SAMPLE_STEP = 10
MOST_BY_HELP = 0.20
LONGEST_LEVEL_S = 600
COUNTS = ("levels_helped", "levels_demolished", "levels_sealed", "lives_lost")


def run_tool(tool: Path, command: str, files: list[Path]) -> list[Report]:
    result = subprocess.run([tool, command, "--json", *files], stdout=subprocess.PIPE, check=False)
    if not result.stdout:
        sys.exit(f"{tool} {command} ended with status {result.returncode} and no report")
    return json.loads(result.stdout)


def total(reports: list[Report], key: str) -> int:
    return sum(report[key] for report in reports)


def share_by_help(played: list[Report]) -> float:
    return total(played, "bricks_by_any_help") / total(played, "bricks_broken")


def missed_targets(game: str, checked: list[Report], played: list[Report]) -> Iterator[str]:
    sets, levels = GAMES[game]
    if len(checked) < sets or total(checked, "levels") < levels:
        yield f"{game} should have {sets} sets with {levels} levels"
    yield from (json.dumps(report) for report in checked if not report["ok"])
    # A few authors sealed every brick of a level in steel. That fails their set, but not the rules.
    for report in played:
        if report["violations"] or report["longest_level_s"] > LONGEST_LEVEL_S:
            yield json.dumps(report)
    if share_by_help(played) > MOST_BY_HELP:
        yield f"help broke more than {MOST_BY_HELP:.0%} of the bricks of {game}"


def meaning(text: bytes) -> list[bytes]:
    """A file's lines, less blank ones at its end, and with "." for every empty cell."""
    lines = text.rstrip(b"\r\n").splitlines()
    first = int(lines[0].startswith(b"Version:"))
    return [line.replace(b" ", b".") if number >= first and (number - first) % LEVEL_LINES > 2
            else line for number, line in enumerate(lines)]


def spoilt_by_saving(rewriter: Path, files: list[Path]) -> Iterator[str]:
    """Saves each set as the editor does, and then saves the result."""
    identical = 0
    with tempfile.TemporaryDirectory() as folder:
        for file in files:
            saved = Path(folder, file.name)
            saved.write_bytes(subprocess.check_output([rewriter, file]))
            identical += saved.read_bytes() == file.read_bytes()
            if meaning(saved.read_bytes()) != meaning(file.read_bytes()):
                yield f"saving changes {file}"
            if subprocess.check_output([rewriter, saved]) != saved.read_bytes():
                yield f"{file} reads back differently"
    print(f"saved {len(files)} sets, {identical} of them byte for byte", file=sys.stderr)


def table_row(game: str, checked: list[Report], played: list[Report]) -> str:
    cells = [
        f"`{game}-data`",
        f"{sum(report['ok'] for report in checked)} of {len(checked)}",
        f"{total(played, 'finished'):,} of {total(played, 'levels') - total(played, 'skipped'):,}",
        f"{max(report['longest_level_s'] for report in played):.0f} s",
        f"{max(report['longest_player_stall_s'] for report in played):.0f} s",
        *(f"{total(played, key):,}" for key in COUNTS),
        f"{share_by_help(played):.1%}",
        f"{total(played, 'violations')}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/test-levels", description=__doc__)
    parser.add_argument("--tool", type=Path, default=Path("build/bin/breakout-levels"))
    parser.add_argument("--all", action="store_true", help="play every set, not one in ten")
    options = parser.parse_args()

    print("| Package | Sets loaded | Levels finished | Longest level | Longest player stall "
          "| Helped | Demolished | Sealed | Lives lost | Bricks by any help | Violations |\n"
          + "|---" * 11 + "|", flush=True)
    missed: list[str] = []
    for game in GAMES:
        files = sorted(Path("/usr/share/games", game, "levels").glob("*"))
        if not files:
            sys.exit(f"{game}-data is not installed")
        checked = run_tool(options.tool, "check", files)
        played = run_tool(options.tool, "play", files if options.all else files[::SAMPLE_STEP])
        print(table_row(game, checked, played), flush=True)
        missed += missed_targets(game, checked, played)
        missed += spoilt_by_saving(options.tool.with_name("rewrite-set"), files)
    if missed:
        sys.exit("\n".join(f"missed: {target}" for target in missed))


if __name__ == "__main__":
    main()
