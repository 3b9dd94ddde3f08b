"""docs/messages.md: the reliable messages, as typed records."""

import enum
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, Self, TypeVar, get_args

from .scene import SIDES, Side

Mode = Literal["coop", "duel", "party"]
Difficulty = Literal["easy", "normal", "hard"]
Skill = Literal["weak", "medium", "strong"]
Run = Literal["set", "short", "daily"]
Targeting = Literal["random", "leader", "attackers", "weakest"]
Stage = Literal["waiting", "playing", "results"]
MemberKind = Literal["human", "bot", "away"]
Outcome = Literal["none", "bottom wins", "top wins", "set cleared", "out of lives", "draw"]

MODES: tuple[Mode, ...] = get_args(Mode)
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
SKILLS: tuple[Skill, ...] = get_args(Skill)
RUNS: tuple[Run, ...] = get_args(Run)
TARGETINGS: tuple[Targeting, ...] = get_args(Targeting)
STAGES: tuple[Stage, ...] = get_args(Stage)
MEMBER_KINDS: tuple[MemberKind, ...] = get_args(MemberKind)
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

MAX_SEATS = 8

Word = TypeVar("Word", bound=str)


class MessageType(enum.IntEnum):
    SNAPSHOT, INPUT, LOGIN, QUICK_PLAY, CREATE_ROOM, JOIN_ROOM, LEAVE_ROOM, READY = range(8)
    TAKE_SEAT, PAUSE, SAY, CONFIGURE, START, REMOVE = range(8, 14)
    ASK_ROOMS, ASK_SETS, ASK_PREVIEW, ASK_SCORES, ASK_PEOPLE, ASK_BANS = range(14, 20)
    KICK, BAN, UNBAN, ANNOUNCE = range(20, 24)
    LOCAL_PLAYERS, QUEUE, END_MATCH = range(26, 29)
    WELCOME, ROOM, STREAM, RESULTS, DENIED, LEFT_ROOM, NOTICE, CHAT = range(32, 40)
    ROOMS, SETS, PREVIEW, SCORES, PEOPLE, BANS, STATUS, NOT_SUPPORTED = range(40, 48)
    TARGETING, WATCH_BOARD = 48, 49
    MEMBERS, ROUND, PLACES, STANDINGS, MINIATURES = range(52, 57)
    OFFER_SET, UPLOAD_PART, ASK_SET_PART = range(64, 67)
    UPLOAD_STATUS, SET_PART = 72, 73


class Capability(enum.IntFlag):
    NOT_SUPPORTED, ROOM_OPTIONS, SHORT_FRAGMENTS = 1, 4, 16
    PARTY, OWN_SETS, LOCKSTEP = 64, 128, 256


class NoticeKind(enum.IntEnum):
    TOO_FAST, BAD_SETTINGS, NOT_ALLOWED = 4, 5, 6


def pad(fields: Sequence[Any], *defaults: Any) -> list[Any]:
    """As many fields as `defaults`, which give their types and stand in for those left off."""
    if not isinstance(fields, list | tuple) or any(
            type(field) is not type(default) for field, default in zip(fields, defaults)):
        raise TypeError("a field has the wrong type")
    return [*fields[:len(defaults)], *defaults[len(fields):]]


def read_code(words: Sequence[Word], code: int) -> Word:
    return words[code if 0 <= code < len(words) else 0]


def write_code(words: Sequence[str], word: str, what: str) -> int:
    if word not in words:
        raise ValueError(f"{what} is one of {', '.join(map(repr, words))}, not {word!r}")
    return words.index(word)


@dataclass(frozen=True)
class Settings:
    """A room's settings. A number of 0, or empty text, leaves the choice to the server."""

    mode: Mode = "coop"
    seats: int = 0
    levels: str = ""
    difficulty: Difficulty = "normal"
    paddle_rule: str = ""
    bot_count: int = 0
    bots: Skill = "medium"
    private: bool = True
    first_level: int = 0
    run: Run = "set"
    goals: int = 0
    seconds: int = 0
    handicap: int = 0
    own_set: int = 0  # the id of an upload

    @classmethod
    def read(cls, fields: Sequence[Any]) -> Self:
        (mode, seats, levels, difficulty, rule, bot_count, bots, private, first_level, run, _day,
         *numbers) = pad(fields, 0, 0, "", 0, "", 0, 0, False, *[0] * 7)
        return cls(read_code(MODES, mode), seats, levels, read_code(DIFFICULTIES, difficulty), rule,
                   bot_count, read_code(SKILLS, bots), private, first_level, read_code(RUNS, run),
                   *numbers)

    def write(self) -> list[Any]:
        """The server drops a request with a number out of range unanswered, so this checks them."""
        for name, allowed in (("seats", range(1, 65)), ("bot_count", range(65)),
                              ("first_level", range(1_000_001)), ("goals", range(16)),
                              ("seconds", range(601)), ("handicap", range(-3, 4))):
            if not isinstance(value := getattr(self, name), int) or value not in allowed:
                raise ValueError(
                    f"{name} is a whole number from {allowed[0]} to {allowed[-1]}, not {value!r}")
        return [write_code(MODES, self.mode, "mode"), self.seats, self.levels,
                write_code(DIFFICULTIES, self.difficulty, "difficulty"), self.paddle_rule,
                self.bot_count, write_code(SKILLS, self.bots, "bots"), bool(self.private),
                self.first_level, write_code(RUNS, self.run, "run"), 0, self.goals, self.seconds,
                self.handicap, self.own_set]


@dataclass(frozen=True)
class Member:
    id: int  # 0 for a bot
    name: str
    kind: MemberKind
    seat: int | None
    ready: bool

    @classmethod
    def read(cls, fields: Sequence[Any]) -> Self:
        number, name, kind, seat, ready = pad(fields, 0, "", 0, 0, False)
        if seat >= MAX_SEATS:
            raise ValueError(f"there is no seat {seat}")
        return cls(number, name, read_code(MEMBER_KINDS, kind), seat if seat >= 0 else None, ready)


@dataclass(frozen=True)
class Room:
    """It is false for a player who is in none."""

    code: str = ""
    settings: Settings = Settings()
    stage: Stage = "waiting"
    owner: int = 0  # a member's id, or 0 in quick play
    paused: bool = False
    members: tuple[Member, ...] = ()
    level: int = 0
    level_count: int = 0
    level_title: str = ""
    level_author: str = ""

    @classmethod
    def read(cls, fields: Sequence[Any]) -> Self:
        code, settings, stage, owner, paused, members, *level = pad(
            fields, "", [], 0, 0, False, [], 0, 0, "", "")
        return cls(code, Settings.read(settings), read_code(STAGES, stage), owner, paused,
                   tuple(map(Member.read, members)), *level)

    def change_members(self, fields: Sequence[Any]) -> "Room":
        gone, rows, count = pad(fields, [], [], 0)
        members = [member for member in self.members if member.id not in gone]
        for index, row, *_ in rows:
            members[index:index + 1] = [Member.read(row)]
        return replace(self, members=tuple(members[:count]))

    def __bool__(self) -> bool:
        return bool(self.code)

    def __str__(self) -> str:
        members = ", ".join(f"{member.name} ({member.kind})" for member in self.members)
        return f"{self.code}, {self.settings.mode}, {self.stage}: {members}" if self else "no room"

    def member(self, name: str) -> Member:
        for member in self.members:
            if member.name == name:
                return member
        raise LookupError(f"{name!r} is not in {self}")


@dataclass(frozen=True)
class ResultRow:
    name: str
    id: int
    seat: int
    side: Side
    score: int
    best_combo: int
    returns: int
    misses: int
    bricks: int
    catches: int

    @classmethod
    def read(cls, fields: Sequence[Any]) -> Self:
        name, number, seat, side, *counts = pad(fields, "", *[0] * 9)
        return cls(name, number, seat, read_code(SIDES, side), *counts)


@dataclass(frozen=True)
class Board:
    """One entrant in a party's round."""

    name: str
    id: int  # 0 for a bot
    place: int = 0  # from 1; 0 while still in
    knockouts: int = 0
    points: int = 0  # won in this round, once it is over


@dataclass(frozen=True)
class Results:
    """A party's have `boards`, and leave the rest empty."""

    mode: Mode
    outcome: Outcome = "none"
    goals: tuple[int, int] = 0, 0  # the bottom's and the top's
    levels_cleared: int = 0
    seconds: int = 0
    ranked: bool = False
    rows: tuple[ResultRow, ...] = ()
    boards: tuple[Board, ...] = ()

    @classmethod
    def read(cls, fields: Sequence[Any]) -> Self:
        mode, outcome, goals, levels, seconds, saving, rows = pad(fields, 0, 0, [], 0, 0, 0, [])
        bottom, top = pad(goals, 0, 0)
        return cls(read_code(MODES, mode), read_code(OUTCOMES, outcome), (bottom, top), levels,
                   seconds, saving != 0, tuple(map(ResultRow.read, rows)))

    @property
    def winners(self) -> list[str]:
        """The side that won a duel, the team that cleared its set, or a party's survivor."""
        if self.mode == "party":
            return [board.name for board in self.boards if board.place == 1]
        return [row.name for row in self.rows
                if self.outcome in ("set cleared", f"{row.side} wins")]

    @property
    def scores(self) -> dict[str, int]:
        return ({row.name: row.score for row in self.rows}
                | {board.name: board.points for board in self.boards})


@dataclass(frozen=True)
class Chat:
    sender: int
    name: str
    text: str


@dataclass(frozen=True)
class Notice:
    kind: int
    text: str


@dataclass(frozen=True)
class Message:
    """Any message that has no class of its own."""

    type: int
    fields: list[Any]
