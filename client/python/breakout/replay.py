"""docs/replays.md: what a player saw of a match, as a file that `breakout --replay` plays."""

import time
from collections import deque
from pathlib import Path
from typing import Any

import msgpack

from . import delta
from .messages import MEMBER_KINDS, MODES, Room
from .stream import Stream

MAX_SCENES = 12000  # ten minutes
SCENE, CAPTIONS, END = range(3)


def make_captions(room: Room) -> list[Any]:
    seated = {member.seat: [member.name, MEMBER_KINDS.index(member.kind)]
              for member in room.members if member.seat is not None}
    return [room.level_title, room.level_author,
            [seated.get(seat, ["", 0]) for seat in range(max(seated, default=-1) + 1)]]


class Recording:
    """It keeps the last MAX_SCENES scenes, and encodes them only if it is saved."""

    def __init__(self, stream: Stream) -> None:
        self.match, self._seat, self._tick_rate = stream.match, stream.seat, stream.tick_rate
        self._started = int(time.time())
        self._scenes: deque[tuple[delta.Tables, Room]] = deque(maxlen=MAX_SCENES)

    def __len__(self) -> int:
        return len(self._scenes)

    def add(self, tables: delta.Tables, room: Room) -> None:
        if not self._scenes or tables.tick > self._scenes[-1][0].tick:
            self._scenes.append((tables, room))

    def save(self, path: Path) -> None:
        base, shown = delta.EMPTY, self._scenes[0][1]
        records: list[list[Any]] = [[
            "breakout-replay", 1, self._started, self._tick_rate,
            -1 if self._seat is None else self._seat, MODES.index(shown.settings.mode),
            shown.settings.levels, shown.level_count, shown.settings.paddle_rule,
            make_captions(shown)]]
        for tables, room in self._scenes:
            if room is not shown:
                records.append([CAPTIONS, make_captions(room)])
            records.append([SCENE, tables.tick, delta.compare(base, tables), delta.checksum(tables)])
            base, shown = tables, room
        records.append([END, "end"])
        path.write_bytes(b"".join(map(msgpack.packb, records)))
