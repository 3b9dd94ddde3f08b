"""docs/snapshots.md: one client's share of a match, with snapshots down and input up."""

from collections.abc import Callable, Sequence
from typing import Any

from . import delta
from .errors import ProtocolError
from .messages import MessageType, pad
from .scene import ONE, Scene
from .steering import Move
from .transport import nearest

TURN_TICKS, MAX_BASE_AGE = 3, 64


class Stream:
    def __init__(self, fields: Sequence[Any]) -> None:
        number, seat, _rules_version, tick_rate, tick, _field, match, _other_seats, board = pad(
            fields, 0, 0, 0, 0, 0, [], 0, 0, 0)
        self.number, self.tick_rate, self.match, self.board = number, tick_rate, match, board
        self.seat = seat if seat >= 0 else None
        self.tables = delta.EMPTY._replace(tick=tick)
        self.scene = Scene()
        self.is_answered = False  # input has been made from `scene`
        self._bases: dict[int, delta.Tables] = {}

    def receive(self, number: int, low_tick: int, age: int, _lead: int, moves: Any, changes: Any,
                _rules: object = None, checksum: int | None = None, *_later: object) -> bool:
        """Takes the fields of a snapshot, and returns whether it brought a new scene."""
        tick = nearest(self.tables.tick, low_tick)
        base = self._bases.get(tick - age) if age else delta.EMPTY
        if number != self.number or not base or (self.scene and tick <= self.tables.tick):
            return False
        tables = delta.apply(base, tick, moves, changes)
        if checksum is not None and checksum != delta.checksum(tables):
            raise ProtocolError(f"the scene of tick {tick} has the wrong checksum")
        self.tables, self.scene, self.is_answered = tables, Scene(tables, self.seat), False
        self.scene.is_whole, self.scene.is_checked = age == 0, checksum is not None
        self._bases[tick] = tables
        while (oldest := next(iter(self._bases))) < tick - MAX_BASE_AGE:
            del self._bases[oldest]
        return True

    def ask_for_scene(self) -> list[Any]:
        return [MessageType.INPUT, self.number, self.tables.tick % 0x10000, None, []]

    def answer(self, steer: Callable[[Scene], Move], lead: int) -> list[Any]:
        """The input message for the turn that ends `lead` ticks after the scene."""
        scene = self.scene
        message = [MessageType.INPUT, self.number, (scene.tick + lead) % 0x10000, lead]
        if self.seat is None:
            return [*message, []]
        paddle = scene.paddles.get(self.seat)
        move = steer(scene) if paddle else Move()
        x = move.x if move.x is not None else paddle.x if paddle else scene.width / 2
        target = round(min(max(x, 0), scene.width) * ONE / delta.STEP)
        whole_turn = (1 << TURN_TICKS) - 1
        return [*message, [target] + [0] * (TURN_TICKS - 1), whole_turn if move.serve else 0,
                whole_turn if move.rescue else 0]
