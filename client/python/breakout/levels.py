"""docs/levels.md: a level set of one's own, for a room to play."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

COLUMNS, ROWS = 14, 18


@dataclass(frozen=True)
class LevelSet:
    """`text` is that of a level file. The server checks it."""

    name: str
    text: str | bytes

    @classmethod
    def read(cls, path: str | Path) -> Self:
        path = Path(path).expanduser()
        return cls(path.name.removesuffix(".txt"), path.read_bytes())


def fill_grid(drawing: str) -> list[str]:
    rows = drawing.split()
    if len(rows) > ROWS or any(len(row) > COLUMNS for row in rows):
        raise ValueError(f"a level has at most {ROWS} rows of {COLUMNS} cells")
    return [row.ljust(COLUMNS, ".") for row in rows + [""] * (ROWS - len(rows))]


def make_level(bricks: str, extras: str = "", *, title: str = "", author: str = "") -> str:
    """One level's text, from rows with white space between them. Cells left out are empty."""
    return "\n".join(["Level:", author, title, "Bricks:", *fill_grid(bricks),
                      "Bonus:", *fill_grid(extras), ""])
