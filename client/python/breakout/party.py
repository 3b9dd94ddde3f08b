"""docs/messages.md: who has which board in a party's round, and how it ended."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from .messages import Board, Results, pad


class Round:
    def __init__(self, fields: Sequence[Any] = ()) -> None:
        _number, entrants, places = pad(fields, 0, [], [])
        self.boards = [Board(name, number)
                       for number, name in (pad(row, 0, "") for row in entrants)]
        self._is_counted = False
        self.take_places(places)

    def take_places(self, rows: Sequence[Any]) -> None:
        for board, place, knockouts in (pad(row, 0, 0, 0) for row in rows):
            self.boards[board] = replace(self.boards[board], place=place, knockouts=knockouts)

    def take_standings(self, fields: Sequence[Any]) -> None:
        rows = (pad(row, [], [], 0) for row in pad(fields, 0, [])[1])
        gained = {tuple(pad(who, 0, "")): points for who, _total, points in rows}
        self.boards = [replace(board, points=gained.get((board.id, board.name), 0))
                       for board in self.boards]
        self._is_counted = bool(self.boards) and all(board.place for board in self.boards)

    def results(self) -> Results | None:
        return Results("party", boards=tuple(self.boards)) if self._is_counted else None
