"""The Python client's decoders get real traffic with random damage, and decode it or refuse it."""

import contextlib
import copy
import dataclasses
import random
from unittest import mock

import harness
import msgpack
from breakout import Connection, Identity, MessageType, PacketType, ProtocolError, Results
from breakout.session import Session

SEED, MATCHES, PACKETS = 1, 600, 4000
ODD_VALUES = (None, True, -1, 0, 1, 7, 15, 255, 2**31 - 1, -2**63, 2**64 - 1, 0.5, float("nan"), "",
              "é", b"", b"\xff" * 1100, [], [[]], [-1, "x"], {"a": 1}, msgpack.ExtType(1, b""))


def damage(dice, values):
    """Changes one thing in a list, or in a list inside it."""
    inner = [value for value in values if isinstance(value, list) and value]
    if inner and dice.random() < 0.6:
        return damage(dice, dice.choice(inner))
    index = dice.randrange(len(values))
    odd = copy.deepcopy(dice.choice(ODD_VALUES))
    values[index:dice.choice((index, index + 1, index + 1, None))] = dice.choice(([], [odd], [odd]))


def shorten(messages):
    """Enough of a match to reach each decoder, with the deltas that follow its first scene."""
    kept = []
    for message in messages:
        limit = 4 if message[0] == MessageType.SNAPSHOT else 12
        if sum(other[0] == message[0] for other in kept) < limit:
            kept.append(message)
    return kept


class Recorded:
    """Stands in for a connection, and delivers the messages that it was given."""

    closed, round_trip = None, 0

    def __init__(self, messages, line):
        self.poll, self.line = lambda: messages, line

    def send(self, *message):
        msgpack.packb(message)


class Fuzz(harness.TestCase):
    def setUp(self):
        print("seed", SEED)
        self.dice = random.Random(SEED)
        self.server = self.start_server(seed=1, lockstep=True)

    def record(self, mode, **settings):
        messages, poll = [], Connection.poll

        def spy(connection):
            messages.extend(new := poll(connection))
            return new

        with mock.patch.object(Connection, "poll", spy):
            ann = self.server.connect("Ann")
            ann.create_room(mode, bots="strong", **settings)
            ann.start()
            ann.say("Hello")
            ann.wait_for(Results)
            ann.close()
        return shorten(messages)

    def check_types(self, value):
        """Each field of a record that is declared as a number, a text or a flag is one."""
        if isinstance(value, tuple):
            for item in value:
                self.check_types(item)
        for field in dataclasses.fields(value) if dataclasses.is_dataclass(value) else ():
            if field.type in (int, str, bool):
                self.assertIsInstance(getattr(value, field.name), field.type, value)
            self.check_types(getattr(value, field.name))

    def test_messages(self):
        matches = self.record("duel", goals=1), self.record("party", seats=2, seconds=30)
        line = self.enterContext(Connection(self.server.address)).line
        identity, replay, refused = Identity(), self.folder() / "fuzz.replay", 0
        for number in range(MATCHES):
            messages = msgpack.unpackb(msgpack.packb(matches[number % 2]))
            for message in messages:
                if message[0] == MessageType.SNAPSHOT:
                    del message[7:]  # a checksum would stop damage before it reached a scene
            message = self.dice.choice([message for message in messages if message[1:]])
            damage(self.dice, fields := message[1:])
            message[1:] = fields
            session = Session(Recorded(messages, line), identity, None)
            try:
                session.receive()
            except ProtocolError:
                refused += 1
            with self.subTest(round=number, message=message):
                session.answer(may_steer=True)
                session.describe()
                self.assertIsInstance(session.scene.drops, list)
                self.check_types((session.room, *session.events, *session.round.boards))
                if session.recording:
                    session.recording.save(replay)
        self.assertTrue(0 < refused < MATCHES)

    def test_packets(self):
        """They are sealed as the server's are, so that they get past the check of their tag."""
        connection = self.enterContext(Connection(self.server.address))
        connection.join()
        sealer, datagrams, delivered = copy.copy(connection._opener), [], 0
        connection.line = mock.Mock(fault=None, receive=lambda: datagrams, send=len,
                                    carrier=connection.line.carrier)
        for counter in range(1000, 1000 + PACKETS):
            kind = self.dice.choice([kind for kind in PacketType if kind != PacketType.CLOSE])
            header = bytes([kind]) + bytes(4) + counter.to_bytes(2, "little")
            payload = bytes(self.dice.choices(b"\0\0\1\2\x91\x92\x81\xa1\xc1\xc7\xdd\xff",
                                              k=self.dice.randrange(10)))
            sealer.set_nonce(counter)
            datagrams[:] = [header + sealer.encrypt_with_ad(header, payload)]
            with contextlib.suppress(ProtocolError):
                delivered += len(connection.poll())
        self.assertGreater(delivered, 0)


if __name__ == "__main__":
    harness.main()
