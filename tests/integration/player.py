"""A scripted player on a thread of its own, which can come back with the same key."""

import base64
import queue
import threading

import harness
from dissononce.dh.x25519.x25519 import X25519DH
from python_client import stream as doc
from python_client.transport import Closed, Connection

LOGIN, CREATE, JOIN, LEAVE, START, LIST_BANS, BAN, UNBAN = 2, 4, 5, 6, 12, 19, 21, 22
WELCOME, ROOM, STREAM, RESULTS, LEFT, NOTICE, BANS = 32, 33, 34, 35, 37, 38, 45
COOP, DUEL = 0, 1
SCORE = 1
BOTTOM_GOALS, TOP_GOALS = 3, 4


class Identity:
    def __init__(self, name):
        self.name = name
        self.keys = X25519DH().generate_keypair()
        self.key = self.keys.public.data
        self.key_text = base64.b32encode(self.key).decode().rstrip("=")


class _Interrupted(Exception):
    pass


class Player(Connection):
    """`latest` holds the fields of the last message of each type, and `closed` why it ended.

    The paddle follows the ball while `tries` is true, and otherwise keeps away from it.
    """

    def __init__(self, server, identity, tries=True):
        super().__init__(server.host, server.port, harness.TIMEOUT)
        self.tries = tries
        self.latest, self.scene, self.closed = {}, None, None
        self._requests, self._quitting = queue.SimpleQueue(), False
        self.join(keys=identity.keys)
        self.request(LOGIN, identity.name, 0, "")
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()
        harness.wait_for(lambda: WELCOME in self.latest or self.closed, "the login's answer")
        self.id = self.latest.get(WELCOME, [None])[0]

    def request(self, *message):
        self._requests.put(message)

    def expect(self, kind):
        harness.wait_for(lambda: kind in self.latest, f"a message of type {kind}")
        return self.latest[kind]

    def create_room(self, mode, seats):
        """Returns the code of a new private room."""
        self.request(CREATE, [mode, seats, "", 1, "", 0, 1, True], False)
        return self.expect(ROOM)[0]

    def read(self, table, row, column):
        return self.scene.get(table, row, column) if self.scene else 0

    def quit(self):
        self._quitting = True
        self._thread.join()
        self.release()

    def _read(self, timeout):
        if self._quitting:
            raise _Interrupted
        while not self._requests.empty():
            self.send_reliable(*self._requests.get())
        return super()._read(timeout)

    def receive(self):
        message = super().receive()
        self.latest[message[0]] = message[1:]
        if message[0] == STREAM:
            raise _Interrupted
        return message

    def _target(self, seat):
        left = self.read(doc.PLAYERS, seat, doc.LANE_LEFT)
        right = self.read(doc.PLAYERS, seat, doc.LANE_RIGHT)
        ball = self.read(doc.BALLS, 0, doc.X)
        away = left if 2 * ball > left + right else right
        return max(ball if self.tries else away, 0) // doc.STEP if self.scene else None

    def _run(self):
        while not (self._quitting or self.closed):
            try:
                while STREAM not in self.latest:
                    self.receive()
                number, seat, _rules, _rate, tick, *_ = self.latest[STREAM]
                stream = doc.Stream(self, number, seat, tick)
                while True:
                    self.scene = stream.play(self._target(seat))
            except (_Interrupted, TimeoutError):
                pass
            except (Closed, ConnectionError) as reason:
                self.closed = reason
