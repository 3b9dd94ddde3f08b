"""One login: what the server has said on it, and the input that it owes."""

import math
import time
from collections import deque
from typing import Any

from .errors import ProtocolError
from .messages import Capability, Chat, Message, MessageType, Notice, NoticeKind, Results, Room, pad
from .party import Round
from .replay import Recording
from .scene import Scene
from .steering import Move, Steer, check_move
from .stream import TURN_TICKS, Stream
from .transport import Connection, Identity

Event = Chat | Notice | Results | Message

MAX_EVENTS = 10000
NO_RULES = 0
REFUSALS = range(1, 11)  # kinds of notice
MAX_LEAD = 57
# Seconds.
LEAD_MARGIN, FIRST_RESEND, LAST_RESEND, WARNING_INTERVAL = 0.02, 0.01, 0.25, 1.0


class Session:
    def __init__(self, connection: Connection, identity: Identity, steer: Steer | None) -> None:
        self.connection, self.identity, self.steer = connection, identity, steer
        self.name = identity.name or "A player"
        self.id = 0
        self.seat_kept = self.lockstep = False
        self.capabilities = 0
        self.room, self.scene, self.round = Room(), Scene(), Round()
        self.stream: Stream | None = None
        self.results: Results | None = None
        self.recording: Recording | None = None
        self.events: deque[Event] = deque(maxlen=MAX_EVENTS)  # not yet taken by a wait
        self.refusal: Notice | None = None  # the first since the last request
        self.quiet_until = 0.0  # until then, the server may drop a request without a word
        self.lines_said = 0
        self._input: list[Any] = []
        self._resend_at, self._resend_wait = math.inf, FIRST_RESEND

    def log_in(self, password: str, previous: "Session | None") -> None:
        self.recording = previous.recording if previous else None
        self.connection.send_reliable(MessageType.LOGIN, self.identity.name, NO_RULES, password,
                                      previous.id if previous else 0, sum(Capability))

    def describe(self) -> str:
        lines = [f"{self.name}: {self.room}", repr(self.scene), *map(repr, list(self.events)[-3:])]
        if boards := self.round.boards:
            lines.append(f"{sum(not board.place for board in boards)} of {len(boards)} still in")
        if self.connection.closed:
            lines.append(f"closed: {self.connection.closed}")
        return "\n    ".join(lines)

    def is_reachable(self) -> bool:
        return not self.connection.closed and self.connection.line.link.loss < 1

    def has_scene(self) -> bool:
        """Whether `scene` is from a stream that is running."""
        return bool(self.stream and self.stream.scene)

    def has_finished_board(self) -> bool:
        """A party's board stops some time after its end, while the others go on."""
        return self.room.settings.mode == "party" and self.scene.phase == "over"

    def deadline(self) -> float:
        return min(self._resend_at, self.connection.deadline())

    def receive(self) -> None:
        for kind, *fields in self.connection.poll():
            try:
                self._take(kind, fields)
            except (TypeError, ValueError, LookupError, AttributeError) as error:
                raise ProtocolError(f"a message of type {kind} is malformed: {error}") from error

    def answer(self, may_steer: bool) -> None:
        """Makes input from a new scene. In lockstep it repeats that until the next one comes."""
        stream = self.stream
        if stream and stream.scene and not stream.is_answered and may_steer:
            message = stream.answer(self._call_steer, self._lead(stream))
            stream.is_answered = True
            self._send_input(message)
        elif time.monotonic() >= self._resend_at:
            self._send_input(self._input, min(2 * self._resend_wait, LAST_RESEND))

    def _call_steer(self, scene: Scene) -> Move:
        """A function that raises is dropped, so that its fault is reported once."""
        try:
            return check_move(self.steer(scene)) if self.steer else Move()
        except BaseException:
            self.steer = None
            raise

    def _lead(self, stream: Stream) -> int:
        """How many ticks the server will have run by the time that input reaches it."""
        if self.lockstep:
            return TURN_TICKS
        ticks: float = (self.connection.round_trip + LEAD_MARGIN) * stream.tick_rate
        return min(math.ceil(ticks / TURN_TICKS) * TURN_TICKS, MAX_LEAD)

    def _send_input(self, message: list[Any], wait: float = FIRST_RESEND) -> None:
        if not self.connection.closed:
            self.connection.send(*message)
        if self.lockstep:
            link = self.connection.line.link
            self._input, self._resend_wait = message, wait
            self._resend_at = time.monotonic() + 2 * (link.delay + link.jitter) + wait

    def _take(self, kind: int, fields: list[Any]) -> None:
        if kind == MessageType.SNAPSHOT:
            self._take_snapshot(fields)
        elif kind == MessageType.WELCOME:
            self.id, _, _, _, _, self.seat_kept, self.capabilities = pad(
                fields, 0, "", "", "", False, False, 0)
            self.lockstep = bool(self.capabilities & Capability.LOCKSTEP)
        elif kind == MessageType.ROOM:
            self._take_room(Room.read(fields))
        elif kind == MessageType.MEMBERS:
            self.room = self.room.change_members(fields)
        elif kind == MessageType.ROUND:
            self.round = Round(fields)
        elif kind == MessageType.PLACES:
            self.round.take_places(pad(fields, [])[0])
        elif kind == MessageType.STANDINGS:
            self.round.take_standings(fields)
            self._end_round()
        elif kind == MessageType.LEFT_ROOM:
            self._take_room(Room())
        elif kind == MessageType.STREAM:
            self._take_stream(Stream(fields))
        elif kind == MessageType.RESULTS:
            self._take_results(Results.read(fields))
        elif kind == MessageType.CHAT:
            self.events.append(line := Chat(*pad(fields, 0, "", "")))
            self.lines_said += line.sender == self.id
        elif kind in (MessageType.NOTICE, MessageType.DENIED):
            self._take_notice(Notice(*pad(fields, 0, "")))
        elif kind == MessageType.NOT_SUPPORTED:
            self._take_notice(Notice(NoticeKind.NOT_ALLOWED,
                                     f"The server does not know messages of type {fields[0]}."))
        elif kind != MessageType.MINIATURES:  # they are for drawing, and come all the time
            self.events.append(Message(kind, fields))

    def _take_notice(self, notice: Notice) -> None:
        self.events.append(notice)
        if notice.kind in REFUSALS:
            self.refusal = self.refusal or notice
        if notice.kind == NoticeKind.TOO_FAST:
            self.quiet_until = time.monotonic() + WARNING_INTERVAL

    def _take_room(self, room: Room) -> None:
        if room.stage != "playing" or room.code != self.room.code:
            self.stream, self._resend_at = None, math.inf
        if room.stage != "results":
            self.results = None
        if room.code != self.room.code:
            self.round = Round()
        self.room = room
        self._end_round()

    def _take_results(self, results: Results) -> None:
        if not self.results:  # they come again once they are saved
            self.events.append(results)
        self.results = results

    def _end_round(self) -> None:
        if self.room.stage == "results" and (results := self.round.results()):
            self._take_results(results)

    def _take_stream(self, stream: Stream) -> None:
        if self.recording is None or self.recording.match != stream.match:
            boards = self.round.boards[stream.board:]
            self.recording = Recording(stream, boards[0].name if boards else None)
            self.scene = Scene()
        self.stream = stream
        if self.lockstep:
            self._send_input(stream.ask_for_scene())

    def _take_snapshot(self, fields: list[Any]) -> None:
        if self.stream and self.stream.receive(*fields):
            self.scene, self._resend_at = self.stream.scene, math.inf
            assert self.recording is not None
            self.recording.add(self.stream, self.room)
