"""One tick of a match, in pixels and pixels per tick. y points down, whichever side you are on."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from . import delta

Side = Literal["bottom", "top"]
Phase = Literal["countdown", "play", "level clear", "sudden death", "over"]
SIDES: tuple[Side, ...] = get_args(Side)
PHASES: tuple[Phase, ...] = get_args(Phase)

ONE = 65536
FRAME, WALL = b"|="


@dataclass(frozen=True)
class Paddle:
    seat: int
    side: Side
    x: float  # its centre
    y: float  # the face that returns balls
    half_width: float
    lane_left: float
    lane_right: float
    score: int
    combo: int
    returns: int
    misses: int


@dataclass(frozen=True)
class Ball:
    x: float
    y: float
    vx: float
    vy: float
    radius: float
    owner: int  # the seat that hit it last
    held: bool


@dataclass(frozen=True)
class Drop:
    x: float
    y: float
    vx: float
    vy: float
    extra: str  # its character in a level file


@dataclass(frozen=True)
class Brick:
    x: float  # its centre
    y: float
    kind: str  # its character in a level file


class Landing(NamedTuple):
    ticks: float
    x: float
    ball: Ball


class Scene:
    """What the player in `seat` sees; a watcher's seat is None. It is false until one has come."""

    def __init__(self, tables: delta.Tables = delta.EMPTY, seat: int | None = None) -> None:
        self._tables, self.seat, self.tick = tables, seat, tables.tick
        self.is_whole = self.is_checked = False  # it came with no base; with a checksum
        columns, rows, cell_width, cell_height = tables.row(delta.FIELD)[:4]
        self.width, self.height = columns * cell_width / ONE, rows * cell_height / ONE
        status = tables.row(delta.STATUS)
        self.phase = PHASES[status[0]]
        self.lives = status[2]
        self.goals = status[3], status[4]  # the bottom's and the top's
        self.level = status[6]  # how many have been played before this one

    def __bool__(self) -> bool:
        return bool(self._tables.rows)

    def __repr__(self) -> str:
        if not self:
            return "no scene"
        balls = ", ".join(f"({ball.x:.0f}, {ball.y:.0f})" for ball in self.balls)
        return (f"tick {self.tick}, {self.phase}, goals {self.goals}, lives {self.lives}, scores "
                f"{[paddle.score for paddle in self.paddles.values()]}, "
                f"{len(self.bricks)} bricks, balls at [{balls}]")

    def value(self, table: int, row: int, column: int) -> int:
        """Any value in the tables of docs/snapshots.md, as it is on the wire."""
        return self._tables.row(table, row)[column]

    @cached_property
    def paddles(self) -> dict[int, Paddle]:
        """By seat."""
        return {seat: Paddle(seat, SIDES[row[13] == 1], row[0] / ONE, row[14] / ONE, row[6] / ONE,
                             row[10] / ONE, row[11] / ONE, row[1], row[2], row[4], row[8])
                for seat, row in self._tables.table(delta.PLAYERS) if row[12]}

    @property
    def me(self) -> Paddle:
        if self.seat is None or self.seat not in self.paddles:
            raise LookupError("this player has no paddle in this scene")
        return self.paddles[self.seat]

    @property
    def rivals(self) -> list[Paddle]:
        return [paddle for paddle in self.paddles.values() if paddle.side != self.me.side]

    @cached_property
    def balls(self) -> list[Ball]:
        return [Ball(row[0] / ONE, row[1] / ONE, row[2] / ONE, row[3] / ONE, row[10] / ONE, row[5],
                     bool(row[8] & 1)) for _, row in self._tables.table(delta.BALLS) if row[11]]

    @cached_property
    def drops(self) -> list[Drop]:
        return [Drop(row[0] / ONE, row[1] / ONE, row[2] / ONE, row[3] / ONE, chr(row[5] % 256))
                for _, row in self._tables.table(delta.DROPS) if row[4]]

    @cached_property
    def bricks(self) -> list[Brick]:
        """All but the field's frame and a duel's walls."""
        columns, rows, width, height = self._tables.row(delta.FIELD)[:4]
        return [Brick((index % columns + 0.5) * width / ONE,
                      (index // columns + 0.5) * height / ONE, chr(cell))
                for index, cell in enumerate(self._tables.cells[:columns * rows])
                if cell not in (0, FRAME, WALL)]

    def next_landing(self) -> Landing | None:
        """The next ball to reach my lane, if no brick is in its way."""
        me = self.me
        outward = 1 if me.side == "bottom" else -1
        landings = []
        for ball in self.balls:
            distance = (me.y - ball.y) * outward - ball.radius
            if ball.vy * outward > 0 and distance >= -ball.radius:
                ticks = max(distance, 0) / abs(ball.vy)
                x = self._bounce(ball.x + ball.vx * ticks, ball.radius)
                if me.lane_left - ball.radius <= x <= me.lane_right + ball.radius:
                    landings.append(Landing(ticks, x, ball))
        return min(landings, key=lambda landing: landing.ticks) if landings else None

    def _bounce(self, x: float, radius: float) -> float:
        """Folds `x` back between the side walls, which are one cell thick."""
        left = self._tables.row(delta.FIELD)[2] / ONE + radius
        span = self.width - 2 * left
        return left + span - abs((x - left) % (2 * span) - span)
