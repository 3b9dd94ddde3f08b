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


class Recording:
    """It keeps the last MAX_SCENES scenes, and encodes them only if it is saved.

    Of a party it keeps the first board that is shown, whose player is `entrant`.
    """

    def __init__(self, stream: Stream, entrant: str | None) -> None:
        self.board, self._entrant = stream.board, entrant
        self.match, self._seat, self._tick_rate = stream.match, stream.seat, stream.tick_rate
        self._started = int(time.time())
        self._scenes: deque[tuple[delta.Tables, Room]] = deque(maxlen=MAX_SCENES)

    def __len__(self) -> int:
        return len(self._scenes)

    def add(self, stream: Stream, room: Room) -> None:
        is_newer = not self._scenes or stream.tables.tick > self._scenes[-1][0].tick
        if is_newer and stream.board == self.board:
            self._scenes.append((stream.tables, room))

    def save(self, path: Path) -> None:
        base, shown = delta.EMPTY, self._scenes[0][1]
        records: list[list[Any]] = [[
            "breakout-replay", 1, self._started, self._tick_rate,
            -1 if self._seat is None else self._seat, MODES.index(shown.settings.mode),
            shown.settings.levels, shown.level_count, shown.settings.paddle_rule,
            self._captions(shown)]]
        for tables, room in self._scenes:
            if room is not shown:
                records.append([CAPTIONS, self._captions(room)])
            changes = delta.compare(base, tables)
            records.append([SCENE, tables.tick, changes, delta.checksum(tables)])
            base, shown = tables, room
        records.append([END, "end"])
        path.write_bytes(b"".join(map(msgpack.packb, records)))

    def _captions(self, room: Room) -> list[Any]:
        seated = {member.seat: [member.name, MEMBER_KINDS.index(member.kind)]
                  for member in room.members if member.seat is not None}
        if self._entrant is not None:
            seated = {0: [self._entrant, 0]}
        return [room.level_title, room.level_author,
                [seated.get(seat, ["", 0]) for seat in range(max(seated, default=-1) + 1)]]
