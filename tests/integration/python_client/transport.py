"""docs/protocol.md: the handshake, sealed packets, pieces and the reliable channel."""

import base64
import os
import socket
import struct
import time

import msgpack
from dissononce.cipher.chachapoly import ChaChaPolyCipher
from dissononce.dh.x25519.x25519 import X25519DH
from dissononce.hash.sha256 import SHA256Hash
from dissononce.processing.handshakepatterns.interactive.XX import XXHandshakePattern
from dissononce.processing.impl.cipherstate import CipherState
from dissononce.processing.impl.handshakestate import HandshakeState
from dissononce.processing.impl.symmetricstate import SymmetricState

HELLO, COOKIE, REFUSAL, INIT, RESPONSE, FINISH, STATUS_QUERY, STATUS_REPLY = range(1, 9)
MESSAGE, PIECE, SEGMENT, ACK, PING, PONG, CHALLENGE, ANSWER, CLOSE = range(16, 25)
HEADER = struct.Struct("<BIH")
SEGMENT_DATA = 1174
RESEND_SECONDS = 0.25


class Closed(Exception):
    def __init__(self, reason, text=""):
        super().__init__(f"closed for reason {reason}: {text}")
        self.reason = reason


def nearest(near, low_bits):
    """The number nearest to `near` that has these low 16 bits."""
    return near + (low_bits - near + 0x8000) % 0x10000 - 0x8000


class Connection:
    def __init__(self, host, port, patience=60):
        self._server, self._patience = (host, port), patience
        self._socket = None
        self.use_new_port()
        self._nonce = os.urandom(8)
        self._sent = 0
        self._opened, self._highest = set(), 0
        self._pieces_of, self._pieces = -1, {}
        self._next_out, self._unacknowledged, self._resend_at = 0, {}, 0
        self._next_in, self._partial = 0, b""
        self._ping_at = 0
        self._messages = []

    def use_new_port(self):
        family, kind, _, _, address = socket.getaddrinfo(*self._server, type=socket.SOCK_DGRAM)[0]
        old, self._socket = self._socket, socket.socket(family, kind)
        self._socket.connect(address)
        if old:
            old.close()

    def release(self):
        self._socket.close()

    def _read(self, timeout):
        self._socket.settimeout(timeout)
        try:
            return self._socket.recv(1200)
        except TimeoutError:
            return None

    def _ask(self, kind, body, size, is_reply):
        request = (bytes([kind]) + self._nonce + body).ljust(size, b"\0")
        give_up = time.monotonic() + self._patience
        while time.monotonic() < give_up:
            self._socket.send(request)
            while reply := self._read(RESEND_SECONDS):
                if reply.startswith(bytes([REFUSAL]) + self._nonce):
                    raise Closed(reply[9])
                if is_reply(reply):
                    return reply
        raise TimeoutError(f"no answer to packet type {kind}")

    def _exchange(self, kind, body, size, reply_kind):
        start = bytes([reply_kind]) + self._nonce
        return self._ask(kind, body, size, lambda reply: reply.startswith(start))[len(start):]

    def status(self):
        return msgpack.unpackb(self._exchange(STATUS_QUERY, b"BRKO", 512, STATUS_REPLY))

    def join(self, versions=(1, 1), keys=None):
        """Returns the server's key as text."""
        reply = self._exchange(HELLO, b"BRKO" + bytes(versions), 64, COOKIE)
        chosen, cookie = reply[:1], reply[1:21]

        noise = HandshakeState(
            SymmetricState(CipherState(ChaChaPolyCipher()), SHA256Hash()), X25519DH())
        noise.initialize(XXHandshakePattern(), True, b"BRKO" + bytes(versions) + chosen,
                         s=keys or X25519DH().generate_keypair())
        first, third = bytearray(), bytearray()
        noise.write_message(b"", first)
        second = self._exchange(INIT, cookie + bytes(versions) + first, 128, RESPONSE)
        noise.read_message(second[:96], bytearray())
        self._sealer, self._opener = noise.write_message(b"", third)

        sealed = self._ask(FINISH, cookie + third, 93, lambda reply: reply[0] >= MESSAGE)
        self._id = HEADER.unpack_from(sealed)[1]
        self._take(sealed)
        return base64.b32encode(noise.rs.data).decode().rstrip("=")

    def send_packet(self, kind, payload):
        header = HEADER.pack(kind, self._id, self._sent % 0x10000)
        self._sealer.set_nonce(self._sent)
        self._sent += 1
        self._socket.send(header + self._sealer.encrypt_with_ad(header, payload))

    def send(self, *message):
        self.send_packet(MESSAGE, msgpack.packb(message))

    def send_reliable(self, *message):
        rest = msgpack.packb(message)
        while rest:
            data, rest = rest[:SEGMENT_DATA], rest[SEGMENT_DATA:]
            segment = struct.pack("<HB", self._next_out % 0x10000, not rest) + data
            self._unacknowledged[self._next_out] = segment
            self._next_out += 1
        self._resend_at = 0

    def leave(self):
        for _ in range(3):
            self.send_packet(CLOSE, bytes([1]))

    def receive(self):
        """Returns the next message, and keeps the connection going meanwhile."""
        give_up = time.monotonic() + self._patience
        while not self._messages:
            now = time.monotonic()
            if now > give_up:
                raise TimeoutError("no message")
            if now >= self._ping_at:
                self._ping_at = now + 1
                self.send_packet(PING, bytes(4))
            if now >= self._resend_at:
                self._resend_at = now + RESEND_SECONDS
                oldest = min(self._unacknowledged, default=0)
                for sequence, segment in self._unacknowledged.items():
                    if sequence < oldest + 32:
                        self.send_packet(SEGMENT, segment)
            datagram = self._read(0.05)
            if datagram and datagram[0] >= MESSAGE:
                self._take(datagram)
        return msgpack.unpackb(self._messages.pop(0))

    def _take(self, datagram):
        kind, _, low_bits = HEADER.unpack_from(datagram)
        counter = nearest(self._highest, low_bits)
        if counter in self._opened or counter <= self._highest - 64:
            return
        self._opener.set_nonce(counter)
        payload = self._opener.decrypt_with_ad(datagram[:HEADER.size], datagram[HEADER.size:])
        self._opened.add(counter)
        self._highest = max(self._highest, counter)

        if kind == MESSAGE:
            self._messages.append(payload)
        elif kind == PIECE:
            self._take_piece(counter, payload[0], payload[1], payload[2:])
        elif kind == SEGMENT:
            self._take_segment(*struct.unpack_from("<HB", payload), payload[3:])
        elif kind == ACK:
            self._take_ack(*struct.unpack_from("<HI", payload))
        elif kind == PING:
            self.send_packet(PONG, payload[:4])
        elif kind == CHALLENGE:
            self.send_packet(ANSWER, payload[:4])
        elif kind == CLOSE:
            raise Closed(payload[0], payload[1:].decode())

    def _take_piece(self, counter, index, count, data):
        if counter - index > self._pieces_of:
            self._pieces_of, self._pieces = counter - index, {}
        if counter - index == self._pieces_of:
            self._pieces[index] = data
            if len(self._pieces) == count:
                self._messages.append(b"".join(self._pieces[i] for i in range(count)))

    def _take_segment(self, sequence, flags, data):
        if sequence == self._next_in:
            self._next_in = (sequence + 1) % 0x10000
            self._partial += data
            if flags & 1:
                self._messages.append(self._partial)
                self._partial = b""
        self.send_packet(ACK, struct.pack("<HI", self._next_in, 0))

    def _take_ack(self, low_bits, bits):
        missing = nearest(self._next_out, low_bits)
        self._unacknowledged = {
            sequence: segment for sequence, segment in self._unacknowledged.items()
            if sequence >= missing and not bits >> (sequence - missing) & 1}
