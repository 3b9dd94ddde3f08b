"""One player on a server: what it knows, what it can do, and what it can wait for."""

import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, get_args

from .address import parse_address, read_base32
from .errors import Closed, Refused
from .levels import LevelSet
from .link import Carrier, Link
from .loop import Loop, Value
from .messages import (MODES, TARGETINGS, Board, Capability, Difficulty, Message, MessageType, Mode,
                       NoticeKind, Results, Room, Run, Settings, Skill, Targeting, pad, write_code)
from .scene import Scene
from .session import Event, Session
from .steering import Steer
from .transport import TIMEOUT, Connection, Identity

Kind = TypeVar("Kind", bound=Event)

USUAL_SEATS = {"coop": 4, "duel": 2, "party": 64}
UPLOAD_PART_SIZE = 8192
SEND_MORE, ACCEPTED = 1, 2


class Player:
    """Made by Server.connect.

    A request returns once the server has carried it out, or raises Refused. In lockstep a match
    moves on only inside wait_until and wait_for, which drive all the players of one Server.
    """

    def __init__(self, loop: Loop, address: str, identity: Identity, password: str,
                 steer: Steer | None, link: Link, carrier: Carrier | None) -> None:
        __tracebackhide__ = True
        self.identity, self.name = identity, identity.name
        self._loop, self._address, self._password = loop, address, password
        self._log_in(steer, link, carrier, previous=None)

    def __repr__(self) -> str:
        return f"<Player {self.name}>"

    @property
    def id(self) -> int:
        return self._session.id

    @property
    def room(self) -> Room:
        return self._session.room

    @property
    def scene(self) -> Scene:
        """The newest, which stays when its match has ended."""
        return self._session.scene

    @property
    def results(self) -> Results | None:
        """From the end of a match to the start of the next."""
        return self._session.results

    @property
    def boards(self) -> list[Board]:
        """Of a party's round, or its last."""
        return list(self._session.round.boards)

    @property
    def events(self) -> list[Event]:
        """Those that wait_for has not returned, oldest first."""
        with self._loop.lock:
            return list(self._session.events)

    @property
    def closed(self) -> Closed | None:
        return self._session.connection.closed

    @property
    def steer(self) -> Steer | None:
        """Called with each scene in which the player has a paddle."""
        return self._session.steer

    @steer.setter
    def steer(self, steer: Steer | None) -> None:
        self._session.steer = steer

    @property
    def link(self) -> Link:
        return self._session.connection.line.link

    @link.setter
    def link(self, link: Link) -> None:
        with self._loop.lock:
            self._session.connection.line.use_link(link)

    def wait_until(self, condition: Callable[[], Value | None],
                   timeout: float | None = TIMEOUT) -> Value:
        """Plays until `condition()` is true, and returns its value."""
        __tracebackhide__ = True
        return self._loop.wait(self._session, condition, "a condition", timeout, plays=True)

    def wait_for(self, kind: type[Kind], where: Callable[[Kind], object] | None = None,
                 timeout: float | None = TIMEOUT) -> Kind:
        """Plays until an event of this class has come, and returns it. Each is returned once."""
        __tracebackhide__ = True
        if kind not in get_args(Event):
            raise TypeError(f"an event is Results, Chat, Notice or Message, not {kind!r}")
        return self._loop.wait(self._session, lambda: self._take_event(kind, where), kind.__name__,
                               timeout, plays=True)

    def create_room(self, mode: Mode, *, seats: int | None = None, bots: Skill | None = None,
                    bot_count: int | None = None, levels: str | Path | LevelSet = "",
                    first_level: int = 0, difficulty: Difficulty = "normal", run: Run = "set",
                    goals: int = 0, seconds: int = 0, handicap: int = 0, paddle_rule: str = "",
                    private: bool = True) -> str:
        """Returns its code. With `bots`, one of that skill takes each free seat.

        `levels` is the name of one of the server's sets, or a file or a set to send to it.
        """
        __tracebackhide__ = True
        self._check_mode(mode)
        if first_level or run != "set" or goals or seconds or handicap:
            self._require(Capability.ROOM_OPTIONS, "these options")
        seats = USUAL_SEATS[mode] if seats is None else seats
        if bot_count is None:
            bot_count = seats - 1 if bots else 0
        if isinstance(levels, str) and ("/" in levels or "\n" in levels):
            raise ValueError("levels is a set's name; give a file as a Path, text as a LevelSet")
        own_set = 0
        if not isinstance(levels, str):
            own = levels if isinstance(levels, LevelSet) else LevelSet.read(levels)
            levels, own_set = own.name, self._upload(own, mode)
        settings = Settings(mode, seats, levels, difficulty, paddle_rule, bot_count,
                            bots or "medium", private, first_level, run, goals, seconds, handicap,
                            own_set)
        return self._enter(MessageType.CREATE_ROOM, settings.write(), False)

    def join(self, code: str, *, watch: bool = False) -> None:
        """Takes a room's code, or an invite that has one."""
        __tracebackhide__ = True
        code = parse_address(code).room if "/" in code else read_base32(code)
        self._request([MessageType.JOIN_ROOM, code, watch], "the room",
                      lambda: self.room.code == code)
        self._wait_for_streams()

    def quick_play(self, mode: Mode) -> str:
        """Joins strangers, or waits for them in a room that starts by itself. Returns its code."""
        __tracebackhide__ = True
        return self._enter(MessageType.QUICK_PLAY, self._check_mode(mode))

    def start(self) -> None:
        """For the room's owner. Returns once the players have the match's first scene."""
        __tracebackhide__ = True
        self._request([MessageType.START], "the match", lambda: self.room.stage == "playing")
        self._wait_for_streams()

    def ready(self) -> None:
        """A match starts once all its players are ready."""
        __tracebackhide__ = True
        self._require_room()
        self._request([MessageType.READY, True], "the ready mark", lambda: any(
            member.id == self.id and (member.ready or member.seat is None)
            for member in self.room.members) or self.room.stage == "playing")
        self._wait_for_streams()

    def say(self, text: str) -> None:
        """A line past the server's limit is said again, unless it is from a steering function."""
        __tracebackhide__ = True
        if not any(letter.isprintable() for letter in "".join(text.split())):
            raise ValueError("there is nothing to say")
        said = self._session.lines_said
        while True:
            try:
                return self._tell([MessageType.SAY, text], lambda: self._session.lines_said > said)
            except Refused as refusal:
                if refusal.kind != NoticeKind.TOO_FAST:
                    raise

    def target(self, whom: Targeting) -> None:
        """Chooses who gets the rows that this player sends, for the rest of a party's round."""
        __tracebackhide__ = True
        self._tell([MessageType.TARGETING, write_code(TARGETINGS, whom, "a target")],
                   self._session.connection.has_delivered)

    def leave_room(self) -> None:
        __tracebackhide__ = True
        self._request([MessageType.LEAVE_ROOM], "the room to be left", lambda: not self.room)

    def send(self, kind: int, *fields: object) -> None:
        """Sends any reliable message of docs/messages.md, and waits for nothing."""
        with self._loop.lock:
            self._session.connection.send_reliable(kind, *fields)

    def ask(self, kind: int, *fields: object, answer: int) -> list[Any]:
        """Sends a question, and returns the fields of the message of type `answer`."""
        __tracebackhide__ = True
        return self._request(
            [kind, *fields], f"a message of type {answer}",
            lambda: self._take_event(Message, lambda found: found.type == answer)).fields

    def use_new_port(self) -> None:
        """Carries on from another socket, as a phone does when it changes networks."""
        with self._loop.lock:
            self._session.connection.use_new_port()

    def drop_out(self, *, silently: bool = False) -> None:
        """Loses the connection. The server holds the seat for a minute, and a bot stands in.

        After a silent dropout the server has to find that out for itself, which takes seconds.
        """
        __tracebackhide__ = True
        self._close(None if silently else "timed out", lambda kinds: kinds <= {"away"})

    def rejoin(self) -> bool:
        """Logs in again with the same key. Returns whether the seat was still held."""
        __tracebackhide__ = True
        self.drop_out()
        self._log_in(self.steer, self.link, None, self._session)
        return self._session.seat_kept

    def close(self) -> None:
        """Leaves the server, and gives up any seat."""
        __tracebackhide__ = True
        self._close("left", lambda kinds: not kinds)

    def save_replay(self, path: str | Path) -> None:
        """Writes what the player saw of its last match, for `breakout --replay`."""
        with self._loop.lock:
            if not self._session.recording:
                raise LookupError(f"{self.name} has seen no match")
            self._session.recording.save(Path(path))

    def _log_in(self, steer: Steer | None, link: Link, carrier: Carrier | None,
                previous: Session | None) -> None:
        __tracebackhide__ = True
        connection = Connection(self._address, link=link, carrier=carrier)
        try:
            connection.join(self.identity)
            session = Session(connection, self.identity, steer)
            session.log_in(self._password, previous)
            self._loop.add(session)
            self._loop.wait(session, lambda: session.id and (session.room or not session.seat_kept),
                            "the welcome", TIMEOUT, plays=False)
        except BaseException:
            with self._loop.lock:
                connection.close()
            raise
        self._session: Session = session
        if session.lockstep:
            self._wait_for_streams()

    def _close(self, reason: str | None, is_gone: Callable[[set[str]], bool]) -> None:
        """Waits until the others in the room know, so that a match goes on from a certain state."""
        __tracebackhide__ = True
        with self._loop.lock:
            was_open = not self.closed
            self._session.connection.close(reason)
            for other in self._company() if reason and was_open else []:
                self._settle(other, "a player to go", lambda: is_gone(
                    {member.kind for member in other.room.members if member.id == self.id}))

    def _company(self) -> list[Session]:
        """Those in the same room whom the server can reach."""
        return [each for each in self._loop.sessions
                if each.room and each.room.code == self.room.code and each.is_reachable()]

    def _settle(self, session: Session, what: str, condition: Callable[[], object]) -> None:
        __tracebackhide__ = True
        self._loop.wait(session, lambda: session.connection.closed or condition(), what, TIMEOUT,
                        plays=False)

    def _wait_for_streams(self) -> None:
        __tracebackhide__ = True
        if self.room.stage == "playing" and not self.room.paused:
            for each in self._company():
                self._settle(each, "the first scene",
                             lambda: each.has_scene() or self.room.stage != "playing")

    def _request(self, message: list[Any], what: str, is_done: Callable[[], Value | None]) -> Value:
        __tracebackhide__ = True
        session = self._session

        def is_answered() -> Value | None:
            __tracebackhide__ = True
            if session.refusal:
                raise Refused(session.refusal.kind, session.refusal.text)
            return is_done()

        with self._loop.lock:
            if (quiet_until := session.quiet_until) > time.monotonic():
                self._settle(session, "a pause", lambda: time.monotonic() >= quiet_until)
            session.refusal = None
            self.send(*message)
            return self._loop.wait(session, is_answered, what, TIMEOUT, plays=False)

    def _tell(self, message: list[Any], is_done: Callable[[], bool]) -> None:
        """A request that a steering function may make too, which then does not wait."""
        __tracebackhide__ = True
        self._require_room()
        if self._loop.is_steering():
            self.send(*message)
        else:
            self._request(message, "an answer", is_done)

    def _require(self, capability: Capability, what: str) -> None:
        """An older server would say nothing, and do something else."""
        __tracebackhide__ = True
        if not self._session.capabilities & capability:
            raise Refused(NoticeKind.BAD_SETTINGS, f"The server is too old for {what}.")

    def _check_mode(self, mode: Mode) -> int:
        __tracebackhide__ = True
        if mode == "party":
            self._require(Capability.PARTY, "a party")
        return write_code(MODES, mode, "mode")

    def _require_room(self) -> None:
        __tracebackhide__ = True
        if not self.room:
            raise RuntimeError(f"{self.name} is in no room")

    def _upload(self, levels: LevelSet, mode: Mode) -> int:
        """Returns the id by which settings name it."""
        __tracebackhide__ = True
        self._require(Capability.OWN_SETS, "sets of your own")
        data = levels.text.encode() if isinstance(levels.text, str) else levels.text
        number = zlib.crc32(f"{levels.name} {mode}".encode() + data) >> 1 | 1
        request: list[Any] = [MessageType.OFFER_SET, number, levels.name, MODES.index(mode),
                              len(data)]
        while True:
            _, stage, received, text = pad(self.ask(*request, answer=MessageType.UPLOAD_STATUS),
                                           0, 0, 0, "")
            if stage == ACCEPTED:
                return number
            if stage != SEND_MORE:
                raise Refused(NoticeKind.BAD_SETTINGS, text)
            request = [MessageType.UPLOAD_PART, number, received,
                       data[received:received + UPLOAD_PART_SIZE]]

    def _enter(self, *message: object) -> str:
        __tracebackhide__ = True
        old = self.room.code
        self._request(list(message), "a room", lambda: self.room.code != old)
        self._wait_for_streams()
        return self.room.code

    def _take_event(self, kind: type[Kind], where: Callable[[Kind], object] | None) -> Kind | None:
        for index, event in enumerate(self._session.events):
            if isinstance(event, kind) and (not where or where(event)):
                del self._session.events[index]
                return event
        return None
