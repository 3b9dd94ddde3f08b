"""Bots and integration tests for a Breakout server. docs/python.md is the manual.

It is written from docs/protocol.md, messages.md and snapshots.md, and shares no code with the game.
"""

from .errors import Closed, ProtocolError, Refused, WaitTimeout
from .levels import LevelSet, make_level
from .link import Carrier, Link
from .messages import (Board, Chat, Member, Message, MessageType, Notice, ResultRow, Results, Room,
                       Settings)
from .player import Player
from .process import Process, clean_environment
from .scene import Ball, Brick, Drop, Landing, Paddle, Scene
from .server import LocalServer, Server
from .steering import Move, Steer, avoid_ball, follow_ball
from .transport import TIMEOUT, Connection, Identity, PacketType

__all__ = [
    "Ball", "Board", "Brick", "Carrier", "Chat", "Closed", "Connection", "Drop", "Identity",
    "Landing", "LevelSet", "Link", "LocalServer", "Member", "Message", "MessageType", "Move",
    "Notice", "PacketType", "Paddle", "Player", "Process", "ProtocolError", "Refused", "ResultRow",
    "Results", "Room", "Scene", "Server", "Settings", "Steer", "TIMEOUT", "WaitTimeout",
    "avoid_ball", "clean_environment", "follow_ball", "make_level",
]
