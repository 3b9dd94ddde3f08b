"""The Python client, which is written from the docs alone, joins a real server and plays."""

import random
import socket
import time

import harness
from breakout import (Chat, Closed, Connection, LevelSet, Link, MessageType, Move, PacketType,
                      ProtocolError, Refused, Results, Scene, Server, WaitTimeout, avoid_ball,
                      follow_ball, make_level)

NO_RULES = 0


def begin_duel(server, link=Link(), steer=None, **settings):
    ann = server.connect("Ann", steer=follow_ball)
    ben = server.connect("Ben", steer=steer, link=link)
    ben.join(ann.create_room("duel", **settings))
    ann.start()
    return ann, ben


class Wire(harness.TestCase):
    def expect(self, connection, kind):
        while (message := connection.receive())[0] != kind:
            pass
        return message[1:]

    def move_to(self, player, x):
        player.steer = lambda scene: x
        player.wait_until(lambda: player.scene.me.x == x)

    def test_it_moves_its_paddle_and_reads_the_movement_back(self):
        player = self.any_server().connect("Python")
        player.quick_play("duel")
        me = player.wait_until(lambda: player.scene).me
        self.move_to(player, (2 * me.lane_left + me.lane_right) // 3)
        self.move_to(player, (me.lane_left + 2 * me.lane_right) // 3)
        player.use_new_port()
        self.move_to(player, (me.lane_left + me.lane_right) // 2 + 0.25)

        # The checksum must also hold for deltas with a ball in flight.
        player.wait_until(lambda: any(ball.vy for ball in player.scene.balls))
        for _ in range(2):
            last = player.scene
            player.wait_until(lambda: player.scene is not last and player.scene.is_checked
                              and not player.scene.is_whole)

    def test_it_learns_the_key_and_long_messages_arrive_whole(self):
        server = self.start_server()
        connection = self.enterContext(Connection(server.address))
        self.assertEqual(connection.status()[0], MessageType.STATUS)
        self.assertEqual(connection.join(versions=(1, 7)), server.key)
        from_a_later_release = "x" * 5000
        connection.send_packet(200, b"an unknown packet type")
        connection.send_reliable(MessageType.LOGIN, "Python", NO_RULES, "", 0, 0, [],
                                 from_a_later_release)
        self.expect(connection, MessageType.WELCOME)

        server.stop()
        with self.assertRaises(Closed) as closed:
            self.expect(connection, None)
        self.assertEqual(closed.exception.reason, "shutting down")

    def test_a_version_from_the_future_is_refused_by_name(self):
        connection = self.enterContext(Connection(self.any_server().address))
        with self.assertRaises(Closed) as closed:
            connection.join(versions=(200, 200))
        self.assertEqual(closed.exception.reason, "no common version")

    def test_addresses_as_people_write_them(self):
        server = self.start_server()
        for text in (f" {server.address}\r\n", f"LOCALHOST:{server.port}", f'"{server.address}"',
                     f"http://{server.address}/", f"{server.address}.",
                     f"Join me (breakout://{server.address}#{server.key})!",
                     f"breakout://{server.address}#{server.key.lower()}"):
            with self.subTest(text), Server(text) as named:
                self.assertTrue(named.connect("Ann").id)
        self.assertEqual([Server(text).address for text in ("::1", "[::1]:4", "example.org")],
                         ["[::1]:19760", "[::1]:4", "example.org:19760"])
        for text in ("", "localhost:99999", "localhost:port", "a b", "[::1",
                     "http://a/ or http://b/"):
            self.assertRaisesRegex(ValueError, "not a server's address", Server, text)
        with self.assertRaisesRegex(Closed, "key"):
            Server(f"breakout://{server.address}#{'B' * 51}A").connect("Ann")

    def test_a_closed_port_is_told_from_a_silent_one(self):
        silent = self.enterContext(socket.socket(type=socket.SOCK_DGRAM))
        silent.bind(("127.0.0.1", 0))
        address = "127.0.0.1:%d" % silent.getsockname()[1]
        with Connection(address, timeout=0.1) as connection:
            self.assertRaisesRegex(Closed, "did not answer", connection.join)
        silent.connect(silent.getsockname())  # still ours, but closed to anyone else
        self.assertRaisesRegex(Closed, "nothing listens", Server(address).connect, "Ann")

    def test_damaged_and_repeated_datagrams_change_nothing(self):
        dice = random.Random(1)

        class Noisy(socket.socket):
            waiting = []

            def recv(self, size):
                if not self.waiting:
                    whole = super().recv(size)
                    damaged = bytearray(whole[:dice.randrange(len(whole))] + dice.randbytes(3))
                    self.waiting += [whole, whole] + [bytes(damaged)] * (whole[0] >= 16)
                return self.waiting.pop()

        server = self.start_server(lockstep=True)
        carrier = Noisy(type=socket.SOCK_DGRAM)
        carrier.connect((server.host, server.port))
        ann = server.connect("Ann", steer=follow_ball, carrier=carrier)
        ann.create_room("coop")
        ann.start()
        ann.say("once")
        ann.wait_until(lambda: ann.scene.tick >= 900)
        self.assertEqual([event.text for event in ann.events], ["once"])

    def test_a_damaged_handshake_is_named(self):
        class Damaging(socket.socket):
            def recv(self, size):
                datagram = super().recv(size)
                return datagram[:self.kept] if datagram[0] == PacketType.RESPONSE else datagram

        server = self.start_server()
        for Damaging.kept in 9, 20, 60, 100:
            carrier = Damaging(type=socket.SOCK_DGRAM)
            carrier.connect((server.host, server.port))
            self.assertRaisesRegex(ProtocolError, "damaged", server.connect, "Ann", carrier=carrier)


class Players(harness.TestCase):
    def setUp(self):
        self.server = self.start_server(seed=1, lockstep=True, password="sesame")

    def test_refusals_name_their_cause(self):
        self.assertRaisesRegex(Closed, "wrong password", self.server.connect, "Ann", password="x")
        ann, ben = self.server.connect("Ann"), self.server.connect("Ben")
        self.assertRaisesRegex(RuntimeError, "no room", ann.say, "Hello")
        self.assertRaisesRegex(Refused, "no room with that code", ann.join, "AAAAAA")
        self.assertRaisesRegex(Refused, "Nowhere", ann.create_room, "coop", levels="Nowhere")
        self.assertRaisesRegex(Refused, "seats|players", ann.create_room, "duel", seats=3)
        self.assertRaisesRegex(ValueError, "'weak'", ann.create_room, "duel", bots="feeble")
        self.assertRaisesRegex(ValueError, "Path", ann.create_room, "coop", levels="sets/Mine")
        self.assertRaisesRegex(ValueError, "nothing to say", ann.say, " \x01")
        self.assertRaisesRegex(TypeError, "Results, Chat", ann.wait_for, Scene)
        self.assertRaisesRegex(ValueError, "goals", ann.create_room, "duel", goals=16)
        ben.join(f" http://{self.server.address}/{ann.create_room('duel').lower()} ")
        self.assertRaisesRegex(Refused, "not allowed", ben.start)
        self.assertRaisesRegex(Refused, "type 87", ben.ask, 87, answer=86)

    def test_a_wait_that_times_out_says_what_it_saw(self):
        ann, ben = begin_duel(self.server)
        ben.say("Well played")
        with self.assertRaises(WaitTimeout) as timeout:
            ann.wait_for(Results, timeout=0)
        for part in ("Ann waited 0 s for Results", f"Ben: {ann.room.code}, duel, playing",
                     "tick 0, countdown", "Well played"):
            self.assertIn(part, str(timeout.exception))

    def test_a_fault_in_steering_reaches_the_test(self):
        ann, ben = begin_duel(self.server, steer=lambda scene: "left")
        self.assertRaisesRegex(TypeError, "not 'left'", ann.wait_for, Results)
        for wish in True, float("nan"), Move((1, 2)):
            ben.steer = lambda scene: wish
            self.assertRaisesRegex(TypeError, "a steering function gives", ann.wait_for, Results)
        ben.steer = lambda scene: ben.wait_for(Chat)
        self.assertRaisesRegex(RuntimeError, "cannot wait", ann.wait_for, Results)
        ben.steer = lambda scene: ben.say("Here I come") if scene.tick == 30 else None
        self.assertEqual(ann.wait_for(Chat).name, "Ben")

    def test_a_breakpoint_in_steering_outlasts_the_connection_s_and_the_wait_s_limits(self):
        ann, ben = begin_duel(self.server, Link(delay=0.001),
                              lambda scene: time.sleep(12) if scene.tick == 0 else None)
        ann.wait_until(lambda: ann.scene.tick == 6, timeout=11)
        self.assertEqual((ben.closed, ben.scene.tick), (None, 6))

    def test_chat_past_the_server_s_limit_all_arrives(self):
        ann, ben = begin_duel(self.server)
        lines = list("abcdefg")
        for line in lines:
            ann.say(line)
        self.assertEqual([ben.wait_for(Chat).text for _ in lines], lines)

    def test_bots_watchers_and_a_rematch(self):
        ann, eve = self.server.connect("Ann", steer=avoid_ball), self.server.connect("Eve")
        eve.join(ann.create_room("duel", seats=4, bots="strong", goals=1), watch=True)
        self.assertEqual([member.kind for member in ann.room.members].count("bot"), 3)
        ann.start()
        first = eve.wait_for(Results)
        self.assertEqual((first, len(first.rows), eve.scene.seat), (ann.wait_for(Results), 4, None))
        ann.ready()
        self.assertIsNone(ann.results)
        self.assertNotEqual(ann.wait_for(Results), first)

    def test_own_sets_from_a_file_and_from_text(self):
        ann = self.server.connect("Ann")
        ann.create_room("coop", levels=harness.FIXTURES / "levels" / "Sample")
        self.assertEqual((ann.room.settings.levels, ann.room.level_count), ("Sample", 2))
        many = "".join(make_level("d", title=f"Arena {n}") for n in range(1, 61))
        ann.create_room("duel", levels=LevelSet("Many", many), first_level=60)
        self.assertEqual(ann.room.level_title, "Arena 60")
        for text, cause in (make_level("d%"), "line 5"), ("", "no level"):
            self.assertRaisesRegex(Refused, cause, ann.create_room, "coop",
                                   levels=LevelSet("Bad", text))
        self.assertRaisesRegex(ValueError, "14 cells", make_level, "d" * 15)

    def test_a_short_run_and_the_serve_button(self):
        served = []
        for run, steer in ("short", None), ("daily", lambda scene: Move(serve=scene.tick % 2 == 0)):
            ann = self.server.connect("Ann", steer=steer)
            ann.create_room("coop", run=run)
            ann.start()
            ann.wait_until(lambda: any(ball.vy for ball in ann.scene.balls))
            self.assertEqual(ann.room.level_count, 7)
            served.append(ann.scene.tick)
        self.assertLess(served[1], served[0])


if __name__ == "__main__":
    harness.main()
