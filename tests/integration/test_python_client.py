"""A client written from the docs alone joins a real server and plays."""

import harness
from python_client import stream as doc
from python_client.transport import Closed, Connection

LOGIN, QUICK_PLAY = 2, 3
WELCOME, STREAM, STATUS = 32, 34, 46
DUEL = 1
NO_RULES = 0
MOST_SNAPSHOTS = 900


class PythonClient(harness.TestCase):
    def connect(self, server):
        connection = Connection(server.host, server.port, harness.TIMEOUT)
        self.addCleanup(connection.release)
        return connection

    def expect(self, connection, kind):
        while (message := connection.receive())[0] != kind:
            pass
        return message[1:]

    def play_until(self, stream, target, condition):
        for _ in range(MOST_SNAPSHOTS):
            if condition(stream.play(target)):
                return
        self.fail(f"no such scene came in {MOST_SNAPSHOTS} snapshots")

    def move_to(self, stream, target):
        self.play_until(stream, target, lambda scene:
                        scene.get(doc.PLAYERS, stream.seat, doc.X) == target * doc.STEP)

    def test_it_moves_its_paddle_and_reads_the_movement_back(self):
        connection = self.connect(self.any_server())
        connection.join()
        self.addCleanup(connection.leave)
        connection.send_reliable(LOGIN, "Python", NO_RULES, "")
        connection.send_reliable(QUICK_PLAY, DUEL)
        number, seat, _rules, _rate, tick, *_ = self.expect(connection, STREAM)
        stream = doc.Stream(connection, number, seat, tick)

        scene = stream.play()
        left = scene.get(doc.PLAYERS, seat, doc.LANE_LEFT) // doc.STEP
        right = scene.get(doc.PLAYERS, seat, doc.LANE_RIGHT) // doc.STEP
        self.move_to(stream, (2 * left + right) // 3)
        self.move_to(stream, (left + 2 * right) // 3)
        connection.use_new_port()
        self.move_to(stream, (left + right) // 2 + 1)

        # The checksum must also hold for deltas with a ball in flight.
        self.play_until(stream, None, lambda scene: scene.get(doc.BALLS, 0, doc.VY) != 0)
        checked = stream.checked_deltas
        self.play_until(stream, None, lambda _: stream.checked_deltas >= checked + 2)

    def test_it_learns_the_key_and_long_messages_arrive_whole(self):
        server = self.start_server()
        connection = self.connect(server)
        self.assertEqual(connection.status()[0], STATUS)
        self.assertEqual(connection.join(versions=(1, 7)), server.key)
        from_a_later_release = "x" * 5000
        connection.send_packet(200, b"an unknown packet type")
        connection.send_reliable(LOGIN, "Python", NO_RULES, "", 0, 0, [], from_a_later_release)
        self.expect(connection, WELCOME)

        server.stop()
        with self.assertRaises(Closed) as closed:
            self.expect(connection, None)
        self.assertEqual(closed.exception.reason, 3)

    def test_a_version_from_the_future_is_refused_by_name(self):
        with self.assertRaises(Closed) as closed:
            self.connect(self.any_server()).join(versions=(200, 200))
        self.assertEqual(closed.exception.reason, 6)


if __name__ == "__main__":
    harness.main()
