"""HTTP and WebSocket by hand, so that tests can also send what no client would."""

import http.client
import os
import socket
import struct

import harness

CONTINUATION, TEXT, BINARY, CLOSE, PING, PONG = 0, 1, 2, 8, 9, 10

# The example in RFC 6455.
KEY, ACCEPT = "dGhlIHNhbXBsZSBub25jZQ==", "s3pPLMBiTxaQ9kYGzzhZRbK+xOo="


def get(server, path, method="GET", **fields):
    """Returns the response, with its `body`. A field's name has _ for -."""
    connection = http.client.HTTPConnection(server.host, server.port, timeout=harness.TIMEOUT)
    connection.request(method, path, headers={k.replace("_", "-"): v for k, v in fields.items()})
    response = connection.getresponse()
    response.body = response.read()
    connection.close()
    return response


def connect(server, source="127.0.0.1"):
    return socket.create_connection((server.host, server.port), harness.TIMEOUT, (source, 0))


def wait_until_closed(connection):
    """Discards what comes meanwhile, and raises TimeoutError if the socket stays open."""
    try:
        while connection.recv(65536):
            pass
    except ConnectionResetError:
        pass


def frame(payload, opcode=BINARY, final=True, masked=True):
    size = len(payload)
    head = bytes([final << 7 | opcode, masked << 7 | min(size, 126)])
    head += struct.pack(">H", size) if size >= 126 else b""
    mask = os.urandom(4) if masked else bytes(4)
    return head + mask * masked + bytes(byte ^ mask[i % 4] for i, byte in enumerate(payload))


class WebSocket:
    """It is a breakout.Carrier."""

    def __init__(self, server, forwarded_for=None, source="127.0.0.1"):
        self.socket = connect(server, source)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        forwarded = f"X-Forwarded-For: {forwarded_for}\r\n" if forwarded_for else ""
        self.socket.sendall(
            f"GET /ws HTTP/1.1\r\nHost: x\r\nUpgrade: WebSocket\r\nConnection: Upgrade\r\n{forwarded}"
            f"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: {KEY}\r\n\r\n".encode())
        self._input = b""
        try:
            while b"\r\n\r\n" not in self._input:
                self._read_more()
        except ConnectionError:
            self.close()
            raise
        head, self._input = self._input.split(b"\r\n\r\n", 1)
        self.head = head.decode()

    def _read_more(self):
        more = self.socket.recv(65536)
        if not more:
            raise ConnectionResetError("the server closed the socket")
        self._input += more

    def read_frame(self):
        """Returns the opcode and the payload."""
        while True:
            if len(self._input) >= 2:
                size, start = self._input[1], 2
                if size == 126:
                    size, start = int.from_bytes(self._input[2:4], "big"), 4
                if len(self._input) >= start + size:
                    whole, self._input = self._input[:start + size], self._input[start + size:]
                    return whole[0] & 15, whole[start:]
            self._read_more()

    def send(self, datagram):
        self.socket.sendall(frame(datagram))

    def recv(self, _size):
        return self.read_frame()[1]

    def setblocking(self, flag):
        self.socket.setblocking(flag)

    def fileno(self):
        return self.socket.fileno()

    def close(self):
        self.socket.close()
