"""Keeps several players going at once, for one caller that does one thing at a time.

A caller that waits does the work itself. Between its waits a thread does, so that a sleep or a
breakpoint drops no connection. That thread never moves a match in lockstep on. If the caller is
held up inside a wait, as by a breakpoint in steering, the thread only keeps connections open.
"""

import contextlib
import math
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from typing import TypeVar

from .errors import WaitTimeout
from .link import Carrier, wait_readable
from .session import Session
from .transport import PING_INTERVAL

Value = TypeVar("Value")

# A condition may be about anything, so it is asked this often even when nothing has come.
LONGEST_SLEEP = 0.05
# Steering that takes longer is at a breakpoint, and the rest does not count toward a time-out.
LONGEST_STEERING = 1.0


class Loop:
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.sessions: list[Session] = []  # those that have ended too
        self._live: list[Session] = []
        self._thread: threading.Thread | None = None
        self._error: BaseException | None = None  # met by the thread, and raised to the caller
        self._is_steering = False

    def add(self, session: Session) -> None:
        with self.lock:
            self.sessions.append(session)
            self._live.append(session)
            if not self._thread:
                self._thread = threading.Thread(target=self._run, name="breakout", daemon=True)
                self._thread.start()

    def close(self) -> None:
        with self.lock:
            for session in self.sessions:
                session.connection.close()
            self._live.clear()
            self._raise_error()

    def is_steering(self) -> bool:
        with self.lock:
            return self._is_steering

    def wait(self, session: Session, condition: Callable[[], Value | None], what: str,
             timeout: float | None, plays: bool) -> Value:
        """Matches in lockstep move on only if it `plays`."""
        __tracebackhide__ = True
        give_up = math.inf if timeout is None else time.monotonic() + timeout
        with self.lock:
            if self._is_steering:
                raise RuntimeError("a steering function cannot wait, and may only say and target")
            while True:
                self._raise_error()
                self._receive()
                uneven = self._find_uneven_rooms()
                is_late = time.monotonic() >= give_up
                may_look = is_late or session.connection.closed or session.room.code not in uneven
                if may_look and (value := condition()):
                    return value
                if session.connection.closed:
                    raise session.connection.closed
                if is_late:
                    raise WaitTimeout(f"{session.name} waited {timeout:g} s for {what}. "
                                      f"Last seen:\n{self.describe()}")
                began = time.monotonic()
                self._answer(lambda each: not each.lockstep
                             or (plays and each.room.code not in uneven))
                give_up += max(time.monotonic() - began - LONGEST_STEERING, 0)
                wait_readable(self._carriers(), min(give_up, self._deadline()))

    def describe(self) -> str:
        with self.lock:
            latest = {id(session.identity): session for session in self.sessions}
            return "\n".join(session.describe() for session in latest.values())

    def _raise_error(self) -> None:
        __tracebackhide__ = True
        error, self._error = self._error, None
        if error:
            raise error

    def _receive(self) -> None:
        for session in self._live:
            session.receive()
        self._live = [session for session in self._live if not session.connection.closed]

    def _find_uneven_rooms(self) -> set[str]:
        """The rooms in lockstep where some player has yet to get the newest scene, or the end.

        Until all have, no condition is asked and no input is made. So a wait ends in the same
        state whichever datagram comes first.
        """
        streaming, ticks = defaultdict(set), defaultdict(set)
        for each in self._live:
            if each.lockstep and each.is_reachable():
                streaming[each.room.code].add(each.has_scene())
                if each.has_scene() and not each.has_finished_board():
                    ticks[each.room.code].add(each.scene.tick)
        return {code for code in streaming if len(streaming[code]) > 1 or len(ticks[code]) > 1}

    def _answer(self, may_steer: Callable[[Session], bool]) -> None:
        __tracebackhide__ = True
        self._is_steering = True
        try:
            for session in self._live:
                session.answer(may_steer(session))
        finally:
            self._is_steering = False

    def _carriers(self) -> list[Carrier]:
        return [each.connection.line.carrier for each in self._live if not each.connection.closed]

    def _deadline(self) -> float:
        return min([time.monotonic() + LONGEST_SLEEP, *(each.deadline() for each in self._live)])

    def _run(self) -> None:
        while True:
            while not self.lock.acquire(timeout=PING_INTERVAL):
                for session in self._live:
                    session.connection.keep_alive()
            try:
                self._work_between_waits()
                if not self._live:
                    self._thread = None
                    return
                carriers, deadline = self._carriers(), self._deadline()
            finally:
                self.lock.release()
            with contextlib.suppress(OSError, ValueError):  # the caller has just closed one
                wait_readable(carriers, deadline)

    def _work_between_waits(self) -> None:
        try:
            self._receive()
            self._answer(lambda each: not each.lockstep)
        except BaseException as error:  # pytest.fail raises no Exception
            self._error = self._error or error
