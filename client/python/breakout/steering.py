"""What a player wants of their paddle, and two ways to decide it."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real

from .scene import Scene


@dataclass(frozen=True)
class Move:
    """Where the paddle's centre should go, and the buttons to hold, until the next scene.

    `serve` also smashes and picks an upgrade. With no `x` the paddle stays where it is.
    """

    x: float | None = None
    serve: bool = False
    rescue: bool = False


# A number is a move with no buttons, and None is no move.
Steer = Callable[[Scene], Move | float | None]


def check_move(wish: Move | float | None) -> Move:
    move = wish if isinstance(wish, Move) else Move(wish)
    is_number = isinstance(move.x, Real) and not isinstance(move.x, bool)
    if move.x is not None and (not is_number or math.isnan(move.x)):
        raise TypeError(f"a steering function gives a number, a Move or None, not {wish!r}")
    return move


def follow_ball(scene: Scene) -> Move:
    """Serves at once, and meets each ball with the middle of the paddle."""
    landing = scene.next_landing()
    holds_ball = any(ball.held and ball.owner == scene.seat for ball in scene.balls)
    return Move(landing.x if landing else None, serve=holds_ball and scene.tick % 2 == 0)


def avoid_ball(scene: Scene) -> float | None:
    """Keeps out of the way, to lose soon."""
    me, landing = scene.me, scene.next_landing()
    if not landing:
        return None
    return me.lane_left if 2 * landing.x > me.lane_left + me.lane_right else me.lane_right
