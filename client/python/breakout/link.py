"""The network between one player and the server, as bad as a test wants it."""

import contextlib
import heapq
import itertools
import math
import random
import selectors
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Protocol

MAX_DATAGRAM = 1200
# A flood must not keep a caller from its other work.
MAX_READS = 256


@dataclass(frozen=True)
class Link:
    """Times are in seconds, and everything applies to each direction.

    A datagram takes `delay` and up to `jitter` more, or is lost with the chance `loss`. Each of
    `dropouts` is a start, counted from when the link is put in use, and a length: meanwhile
    everything is lost.
    """

    delay: float = 0
    jitter: float = 0
    loss: float = 0
    dropouts: Sequence[tuple[float, float]] = ()
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.loss <= 1:
            raise ValueError(f"loss is a share from 0 to 1, not {self.loss}")
        if not (0 <= self.delay <= 5 and 0 <= self.jitter <= 5):
            raise ValueError("delay and jitter are in seconds, from 0 to 5")
        if any(start < 0 or length < 0 for start, length in self.dropouts):
            raise ValueError("a dropout is a start and a length, in seconds from 0")


class Carrier(Protocol):
    """What moves datagrams. A connected UDP socket is one."""

    def send(self, datagram: bytes, /) -> object: ...
    def recv(self, size: int, /) -> bytes: ...
    def setblocking(self, flag: bool, /) -> None: ...
    def fileno(self) -> int: ...
    def close(self) -> None: ...


def wait_readable(carriers: Iterable[Carrier], until: float) -> None:
    with selectors.DefaultSelector() as selector:
        for descriptor in {carrier.fileno() for carrier in carriers}:
            selector.register(descriptor, selectors.EVENT_READ)
        selector.select(until - time.monotonic())


class Line:
    """A carrier behind a link. It never blocks. `fault` is the carrier's last error."""

    def __init__(self, carrier: Carrier, link: Link) -> None:
        self._outgoing: list[tuple[float, int, bytes]] = []
        self._incoming: list[tuple[float, int, bytes]] = []
        self._order = itertools.count()
        self.use_carrier(carrier)
        self.use_link(link)

    def use_carrier(self, carrier: Carrier) -> None:
        carrier.setblocking(False)
        self.carrier = carrier
        self.fault: OSError | None = None

    def use_link(self, link: Link) -> None:
        self.link, self._began, self._dice = link, time.monotonic(), random.Random(link.seed)

    def deadline(self) -> float:
        """When `receive` next has a delayed datagram to pass on, in either direction."""
        return min((queue[0][0] for queue in (self._outgoing, self._incoming) if queue),
                   default=math.inf)

    def send(self, datagram: bytes) -> None:
        self._enqueue(self._outgoing, datagram)
        self.flush(time.monotonic())

    def send_at_once(self, datagram: bytes) -> None:
        """Skips the link's queue and its dice, so another thread may call it."""
        if self.link.loss < 1 and not self._is_down(time.monotonic()):
            with contextlib.suppress(OSError):
                self.carrier.send(datagram)

    def flush(self, until: float) -> None:
        for datagram in self._take(self._outgoing, until):
            try:
                self.carrier.send(datagram)
            except BlockingIOError:
                pass
            except OSError as error:
                self.fault = error

    def receive(self) -> list[bytes]:
        self.flush(time.monotonic())
        for _ in range(MAX_READS):
            try:
                self._enqueue(self._incoming, self.carrier.recv(MAX_DATAGRAM))
            except BlockingIOError:
                break
            except OSError as error:  # UDP reports this ahead of datagrams that came before it
                self.fault = error
        return list(self._take(self._incoming, math.inf if self.fault else time.monotonic()))

    def _is_down(self, now: float) -> bool:
        return any(0 <= now - self._began - start < length for start, length in self.link.dropouts)

    def _enqueue(self, queue: list[tuple[float, int, bytes]], datagram: bytes) -> None:
        link, now = self.link, time.monotonic()
        if not self._is_down(now) and self._dice.random() >= link.loss:
            due = now + link.delay + link.jitter * self._dice.random()
            heapq.heappush(queue, (due, next(self._order), datagram))

    @staticmethod
    def _take(queue: list[tuple[float, int, bytes]], until: float) -> Iterator[bytes]:
        while queue and queue[0][0] <= until:
            yield heapq.heappop(queue)[2]
