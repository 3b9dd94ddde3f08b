"""docs/snapshots.md: a scene's raw values, their differences and their checksum."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

FIELD, STATUS, PLAYERS, BALLS, DROPS, SHOTS, EFFECTS = range(7)
CELLS, KEYS_PER_ROW = 15, 16
MAX_CELLS, MAX_COLUMNS = 1024, 32
SUMMED_COLUMNS = (4, 9, 15, 12, 6, 6, 5)
STEP = 16384

Row = tuple[int, ...]
EMPTY_ROW: Row = (0,) * MAX_COLUMNS


class Tables(NamedTuple):
    """Never changed once made, so later ticks share what they can."""

    tick: int
    rows: dict[int, Row]  # by key
    cells: bytes

    def row(self, table: int, number: int = 0) -> Row:
        return self.rows.get(KEYS_PER_ROW * number + table, EMPTY_ROW)

    def table(self, table: int) -> list[tuple[int, Row]]:
        return sorted((key // KEYS_PER_ROW, row) for key, row in self.rows.items()
                      if key % KEYS_PER_ROW == table)


EMPTY = Tables(0, {}, bytes(MAX_CELLS))


def wrap(value: int) -> int:
    return ((value + 0x80000000) & 0xFFFFFFFF) - 0x80000000


def fly(base: Tables, ticks: int) -> dict[int, Row]:
    """The base's rows, after everything that flies has flown straight on."""
    rows = dict(base.rows)
    for key, row in base.rows.items():
        if BALLS <= key % KEYS_PER_ROW <= SHOTS:
            rows[key] = (wrap(row[0] + row[2] * ticks), wrap(row[1] + row[3] * ticks)) + row[2:]
    return rows


def add(row: Row, mask: int, differences: Sequence[int]) -> Row:
    values, amounts = list(row), iter(differences)
    for column in range(min(mask.bit_length(), MAX_COLUMNS)):
        if mask >> column & 1:
            values[column] = wrap(values[column] + next(amounts, 0))
    return tuple(values)


def overwrite(cells: bytes, runs: Sequence[Any]) -> bytes:
    changed, end = bytearray(cells), 0
    for gap, run in zip(runs[::2], runs[1::2]):
        start, end = end + gap, end + gap + len(run)
        if gap < 0 or end > MAX_CELLS:
            raise ValueError("cells lie outside the field")
        changed[start:end] = run.encode("ascii") if isinstance(run, str) else run
    return bytes(changed)


def apply(base: Tables, tick: int, moves: Iterable[Iterable[int]],
          changes: Iterable[Sequence[Any]]) -> Tables:
    rows, cells = fly(base, tick - base.tick), base.cells
    for seat, steps in enumerate(moves):
        key = KEYS_PER_ROW * seat + PLAYERS
        rows[key] = add(rows.get(key, EMPTY_ROW), 1, [sum(steps) * STEP])
    for key, *rest in changes:
        if not isinstance(key, int):
            raise ValueError("a change has no key")
        if key == CELLS:
            cells = overwrite(cells, rest)
        elif rest:
            rows[key] = add(rows.get(key, EMPTY_ROW), rest[0], rest[1:])
        else:
            rows.pop(key, None)
    return Tables(tick, rows, cells)


def compare(base: Tables, tables: Tables) -> list[list[Any]]:
    """The changes from which `apply` makes `tables`, with no moves."""
    expected = fly(base, tables.tick - base.tick)
    changes: list[list[Any]] = [[key] for key in expected if key not in tables.rows]
    for key, row in tables.rows.items():
        before = expected.get(key, EMPTY_ROW)
        if row != before:
            columns = [i for i in range(MAX_COLUMNS) if row[i] != before[i]]
            changes.append([key, sum(1 << i for i in columns),
                            *(wrap(row[i] - before[i]) for i in columns)])
    if tables.cells != base.cells:
        changed = [i for i in range(MAX_CELLS) if tables.cells[i] != base.cells[i]]
        changes.append([CELLS, changed[0], tables.cells[changed[0]:changed[-1] + 1]])
    return changes


def checksum(tables: Tables) -> int:
    entries = [(KEYS_PER_ROW * number + table, column, value)
               for table, count in enumerate(SUMMED_COLUMNS) for number, row in tables.table(table)
               for column, value in enumerate(row[:count]) if value]
    entries += [(CELLS, index, cell) for index, cell in enumerate(tables.cells) if cell]
    total = 2166136261
    for entry in entries:
        for word in entry:
            total = (total ^ word) * 16777619 & 0xFFFFFFFF
    return total
