"""docs/protocol.md: the handshake, sealed packets, fragments and the reliable channel."""

import base64
import contextlib
import enum
import math
import os
import socket
import struct
import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any, Self

import msgpack
from dissononce.cipher.chachapoly import ChaChaPolyCipher
from dissononce.dh.x25519.x25519 import X25519DH
from dissononce.exceptions.decrypt import DecryptFailedException
from dissononce.hash.sha256 import SHA256Hash
from dissononce.processing.handshakepatterns.interactive.XX import XXHandshakePattern
from dissononce.processing.impl.cipherstate import CipherState
from dissononce.processing.impl.handshakestate import HandshakeState
from dissononce.processing.impl.symmetricstate import SymmetricState

from .address import format_address, parse_address
from .errors import CLOSE_REASONS, Closed, ProtocolError
from .link import Carrier, Line, Link, wait_readable

# Seconds. Generous, since it is reached only when a test fails and machines are sometimes busy.
TIMEOUT = 60.0
HANDSHAKE_RESEND, HANDSHAKE_RESTART, PING_INTERVAL, SILENCE_LIMIT = 0.2, 3.0, 0.5, 10.0

HEADER = struct.Struct("<BIH")
TAG_SIZE, SEGMENT_SIZE, WINDOW, REPLAY_WINDOW, MAX_RELIABLE_SIZE = 16, 522, 32, 64, 16384


class PacketType(enum.IntEnum):
    HELLO, COOKIE, REFUSAL, INIT, RESPONSE, FINISH, STATUS_QUERY, STATUS_REPLY = range(1, 9)
    MESSAGE, FRAGMENT, SEGMENT, ACK, PING, PONG, CHALLENGE, ANSWER, CLOSE = range(16, 25)
    SHORT_FRAGMENT = 25


def nearest(near: int, low_bits: int) -> int:
    """The number nearest to `near` that has these low 16 bits."""
    return near + (low_bits - near + 0x8000) % 0x10000 - 0x8000


def format_key(key: bytes) -> str:
    return base64.b32encode(key).decode().rstrip("=")


def unpack(data: bytes) -> list[Any]:
    try:
        message = msgpack.unpackb(data)
    except (ValueError, TypeError) as error:
        raise ProtocolError(f"a message is not msgpack: {error}") from None
    if not (isinstance(message, list) and message and isinstance(message[0], int)):
        raise ProtocolError("a message does not start with its type")
    return message


def read_close(payload: bytes) -> Closed:
    known = payload and payload[0] < len(CLOSE_REASONS)
    return Closed(CLOSE_REASONS[payload[0] if known else 0], payload[1:].decode(errors="replace"))


class Identity:
    """A name and a new key, by which servers know a player again."""

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.keys = X25519DH().generate_keypair()
        self.key: bytes = self.keys.public.data
        self.key_text = format_key(self.key)


class Connection:
    """Packets and raw messages, for tests of the protocol itself. Other tests want a Player.

    It works only inside its own calls. `closed` says why it has ended.
    """

    def __init__(self, address: str, *, link: Link = Link(), carrier: Carrier | None = None,
                 timeout: float = TIMEOUT) -> None:
        self._server, self._timeout = parse_address(address), timeout
        self._name = format_address(self._server.host, self._server.port)
        self._routes = deque([] if carrier else self._resolve())
        self.line = Line(carrier or self._open_socket(), link)
        self.closed: Closed | None = None
        self.round_trip = 0.0
        self._id: int | None = None
        self._sent = self._highest = 0
        self._sealing = threading.Lock()
        self._opened: set[int] = set()
        self._fragments_of = -1
        self._fragments: dict[int, bytes] = {}
        self._next_out = self._next_in = 0
        self._unacknowledged: dict[int, tuple[float, bytes]] = {}  # when to send it, and what
        self._partial = b""
        self._ping_at = self._heard_at = 0.0
        self._inbox: deque[bytes] = deque()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def status(self) -> list[Any]:
        """The server's status message, without joining."""
        nonce = os.urandom(8)
        try:
            return unpack(self._exchange(PacketType.STATUS_QUERY, nonce, b"BRKO", 512,
                                         PacketType.STATUS_REPLY, self._timeout))
        except TimeoutError:
            raise self._no_answer() from None

    def join(self, identity: Identity | None = None, versions: tuple[int, int] = (1, 1)) -> str:
        """Does the handshake, and returns the server's key as text."""
        give_up = time.monotonic() + self._timeout
        while (left := give_up - time.monotonic()) > 0:
            with contextlib.suppress(TimeoutError):
                return self._shake_hands(identity or Identity(), bytes(versions),
                                         min(left, HANDSHAKE_RESTART + 4 * self.line.link.delay))
            if len(self._routes) > 1:
                self._routes.rotate()
                self.use_new_port()
        raise self._no_answer()

    def use_new_port(self) -> None:
        """Carries on from another socket, as a phone does when it changes networks."""
        old = self.line.carrier
        self.line.use_carrier(self._open_socket())
        old.close()

    def send_packet(self, kind: int, payload: bytes) -> None:
        if self.closed:
            raise self.closed
        self.line.send(self._seal(kind, payload))

    def keep_alive(self) -> None:
        """For another thread to call, in case the one that polls is held up."""
        if not self.closed and (now := time.monotonic()) > self._ping_at + PING_INTERVAL:
            self._heard_at = now  # nobody is listening, so this is not the server's silence
            self.line.send_at_once(self._seal(PacketType.ACK, self._write_ack()))

    def send(self, *message: object) -> None:
        self.send_packet(PacketType.MESSAGE, msgpack.packb(message))

    def send_reliable(self, *message: object) -> None:
        rest = msgpack.packb(message)
        if len(rest) > MAX_RELIABLE_SIZE:
            raise ValueError(f"a message holds {MAX_RELIABLE_SIZE} bytes, not {len(rest)}")
        while rest:
            data, rest = rest[:SEGMENT_SIZE], rest[SEGMENT_SIZE:]
            segment = struct.pack("<HB", self._next_out % 0x10000, not rest) + data
            self._unacknowledged[self._next_out] = 0, segment
            self._next_out += 1
        self._send_segments(time.monotonic())

    def has_delivered(self) -> bool:
        """Whether the server has every reliable message that was sent."""
        return not self._unacknowledged

    def poll(self) -> list[list[Any]]:
        """Does what is due without waiting, and returns the messages that have come."""
        self._update()
        return [unpack(self._inbox.popleft()) for _ in range(len(self._inbox))]

    def deadline(self) -> float:
        """When to poll again if no datagram comes, on the clock of time.monotonic."""
        return min(self._ping_at, self.line.deadline(), *(due for _, due, _ in self._window()))

    def receive(self) -> list[Any]:
        """Waits for the next message."""
        give_up = time.monotonic() + self._timeout
        while True:
            self._update()
            if self._inbox:
                return unpack(self._inbox.popleft())
            if self.closed:
                raise self.closed
            if time.monotonic() > give_up:
                raise TimeoutError(f"no message came from {self._name} in {self._timeout:g} s")
            wait_readable([self.line.carrier], self.deadline())

    def close(self, reason: str | None = "left") -> None:
        """With no reason it says nothing, like a program that has crashed."""
        if reason and self._id is not None and not self.closed:
            for _ in range(3):
                self.send_packet(PacketType.CLOSE, bytes([CLOSE_REASONS.index(reason)]))
            self.line.flush(math.inf)
        self.closed = self.closed or Closed(reason or "other", "this end closed the connection")
        self.line.carrier.close()

    def _resolve(self) -> list[tuple[int, Any]]:
        try:
            found = socket.getaddrinfo(self._server.host, self._server.port, type=socket.SOCK_DGRAM)
        except socket.gaierror as error:
            raise Closed("other", f"cannot find {self._server.host}: {error.strerror}") from None
        return sorted(((row[0], row[4]) for row in found), key=lambda row: row[0] != socket.AF_INET)

    def _open_socket(self) -> socket.socket:
        family, address = self._routes[0]
        udp = socket.socket(family, socket.SOCK_DGRAM)
        udp.connect(address)
        return udp

    def _no_answer(self) -> Closed:
        return Closed("timed out", f"{self._name} did not answer over UDP in {self._timeout:g} s")

    def _read_fault(self) -> Closed:
        if isinstance(self.line.fault, ConnectionRefusedError):
            return Closed("other", f"nothing listens for UDP at {self._name}")
        return Closed("other", f"{self._name}: {self.line.fault}")

    def _ask(self, request: bytes, is_reply: Callable[[bytes], bool],
             seconds: float) -> list[bytes]:
        """Returns the reply, and the datagrams that came after it."""
        refusal = bytes([PacketType.REFUSAL]) + request[1:9]
        give_up, sent_at = time.monotonic() + seconds, -math.inf
        while (now := time.monotonic()) < give_up:
            if now >= sent_at + HANDSHAKE_RESEND:
                sent_at = now
                self.line.send(request)
            wait_readable([self.line.carrier],
                          min(sent_at + HANDSHAKE_RESEND, self.line.deadline()))
            datagrams = self.line.receive()
            for index, datagram in enumerate(datagrams):
                if datagram.startswith(refusal):
                    raise read_close(datagram[9:10])
                if is_reply(datagram):
                    self.round_trip = time.monotonic() - sent_at
                    return datagrams[index:]
            if self.line.fault and len(self._routes) > 1:
                self._routes.popleft()
                self.use_new_port()
            elif self.line.fault:
                raise self._read_fault()
        raise TimeoutError

    def _exchange(self, kind: int, nonce: bytes, body: bytes, size: int, reply_kind: int,
                  seconds: float) -> bytes:
        start = bytes([reply_kind]) + nonce
        request = (bytes([kind]) + nonce + body).ljust(size, b"\0")
        return self._ask(request, lambda reply: reply.startswith(start), seconds)[0][len(start):]

    def _shake_hands(self, identity: Identity, versions: bytes, seconds: float) -> str:
        nonce = os.urandom(8)
        reply = self._exchange(PacketType.HELLO, nonce, b"BRKO" + versions, 64, PacketType.COOKIE,
                               seconds)
        chosen, cookie = reply[:1], reply[1:21]

        noise = HandshakeState(
            SymmetricState(CipherState(ChaChaPolyCipher()), SHA256Hash()), X25519DH())
        noise.initialize(XXHandshakePattern(), True, b"BRKO" + versions + chosen, s=identity.keys)
        first, third = bytearray(), bytearray()
        noise.write_message(b"", first)
        second = self._exchange(PacketType.INIT, nonce, cookie + versions + first, 128,
                                PacketType.RESPONSE, seconds)
        try:
            noise.read_message(second[:96], bytearray())
        except (DecryptFailedException, ValueError):
            raise ProtocolError(f"the handshake from {self._name} is damaged") from None
        key = format_key(noise.rs.data)
        if self._server.key not in ("", key):
            raise Closed("other", f"the key of {self._name} is not the one in the invite")
        self._sealer, self._opener = noise.write_message(b"", third)

        sealed = self._ask(bytes([PacketType.FINISH]) + nonce + cookie + third,
                           lambda datagram: self._open(datagram) is not None, seconds)
        self._id = HEADER.unpack_from(sealed[0])[1]
        for datagram in sealed:
            self._take(datagram)
        return key

    def _window(self) -> list[tuple[int, float, bytes]]:
        oldest = next(iter(self._unacknowledged), 0)
        return [(sequence, *self._unacknowledged[sequence])
                for sequence in range(oldest, min(oldest + WINDOW, self._next_out))
                if sequence in self._unacknowledged] if self._unacknowledged else []

    def _send_segments(self, now: float) -> None:
        for sequence, due, segment in self._window():
            if now >= due:
                self._unacknowledged[sequence] = now + 1.25 * self.round_trip + 0.1, segment
                self.send_packet(PacketType.SEGMENT, segment)

    def _update(self) -> None:
        for datagram in [] if self.closed else self.line.receive():
            self._take(datagram)
        now = time.monotonic()
        if self.closed:
            return
        if self.line.fault:
            self.closed = self._read_fault()
        elif now > self._heard_at + SILENCE_LIMIT:
            self.closed = Closed("timed out", f"{self._name} was silent for {SILENCE_LIMIT:g} s")
        else:
            if now >= self._ping_at:
                self._ping_at = now + PING_INTERVAL
                self.send_packet(PacketType.PING, struct.pack("<I", int(now * 1e6) % 2**32))
            self._send_segments(now)

    def _seal(self, kind: int, payload: bytes) -> bytes:
        with self._sealing:
            header = HEADER.pack(kind, self._id, self._sent % 0x10000)
            self._sealer.set_nonce(self._sent)
            self._sent += 1
            return header + bytes(self._sealer.encrypt_with_ad(header, payload))

    def _open(self, datagram: bytes) -> tuple[int, int, bytes] | None:
        """The type, counter and payload of a sealed packet that is authentic and new."""
        if len(datagram) < HEADER.size + TAG_SIZE or datagram[0] < PacketType.MESSAGE:
            return None
        kind, _, low_bits = HEADER.unpack_from(datagram)
        counter = nearest(self._highest, low_bits)
        if counter in self._opened or counter < max(self._highest - REPLAY_WINDOW + 1, 0):
            return None
        self._opener.set_nonce(counter)
        try:
            return kind, counter, self._opener.decrypt_with_ad(datagram[:HEADER.size],
                                                               datagram[HEADER.size:])
        except DecryptFailedException:
            return None

    def _take(self, datagram: bytes) -> None:
        if self.closed or not (packet := self._open(datagram)):
            return
        kind, counter, payload = packet
        self._heard_at = time.monotonic()
        self._highest = max(self._highest, counter)
        self._opened.add(counter)
        if len(self._opened) > 4 * REPLAY_WINDOW:
            self._opened = {old for old in self._opened if old > self._highest - REPLAY_WINDOW}

        if kind == PacketType.MESSAGE:
            self._inbox.append(payload)
        elif kind in (PacketType.FRAGMENT, PacketType.SHORT_FRAGMENT) and len(payload) > 2:
            self._take_fragment(counter, payload[0], payload[1], payload[2:])
        elif kind == PacketType.SEGMENT and len(payload) > 3:
            self._take_segment(payload)
        elif kind == PacketType.ACK and len(payload) >= 6:
            self._take_ack(payload)
        elif kind == PacketType.PING:
            self.send_packet(PacketType.PONG, payload[:4])
        elif kind == PacketType.PONG:
            sample = (int(self._heard_at * 1e6) - int.from_bytes(payload[:4], "little")) % 2**32
            self.round_trip += (sample / 1e6 - self.round_trip) / 2
        elif kind == PacketType.CHALLENGE:
            self.send_packet(PacketType.ANSWER, payload[:4])
        elif kind == PacketType.CLOSE:
            self.closed = read_close(payload)

    def _take_fragment(self, counter: int, index: int, count: int, data: bytes) -> None:
        if counter - index > self._fragments_of:
            self._fragments_of, self._fragments = counter - index, {}
        if counter - index == self._fragments_of:
            self._fragments[index] = data
            if all(i in self._fragments for i in range(count)):
                self._inbox.append(b"".join(self._fragments[i] for i in range(count)))

    def _take_segment(self, payload: bytes) -> None:
        sequence, flags = struct.unpack_from("<HB", payload)
        if sequence == self._next_in:
            self._next_in = (sequence + 1) % 0x10000
            self._partial += payload[3:]
            if len(self._partial) > MAX_RELIABLE_SIZE:
                raise ProtocolError(f"a message is longer than {MAX_RELIABLE_SIZE} bytes")
            if flags & 1:
                self._inbox.append(self._partial)
                self._partial = b""
        self.send_packet(PacketType.ACK, self._write_ack())

    def _write_ack(self) -> bytes:
        return struct.pack("<HI", self._next_in, 0)

    def _take_ack(self, payload: bytes) -> None:
        low_bits, bits = struct.unpack_from("<HI", payload)
        missing = nearest(self._next_out, low_bits)
        for sequence, _, _ in self._window():
            if sequence < missing or bits >> (sequence - missing) & 1:
                del self._unacknowledged[sequence]
