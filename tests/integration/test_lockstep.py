"""breakout-server --seed and --lockstep, as Python players and breakout-bot meet them."""

import json

import harness
import msgpack
from breakout import Link, Results, avoid_ball, follow_ball
from test_python_client import begin_duel


def state_of(player):
    scene = player.scene
    return scene.tick, scene.paddles, scene.balls, scene.bricks, scene.goals


class Lockstep(harness.TestCase):
    def test_the_result_depends_on_the_seed_and_on_no_link_or_other_room(self):
        server = self.start_server(http=True, env={"BREAKOUT_SEED": "7", "BREAKOUT_LOCKSTEP": "1"})
        self.assertEqual((server.status()["seed"], server.status()["lockstep"]), (7, True))
        self.assertRegex(server.output(), r"warning.*seed 7.*\n.*warning.*lockstep")

        def play(server, link):
            ann, ben = begin_duel(server, link, follow_ball)
            ann.wait_until(lambda: ann.scene.tick == 300)
            ben.steer = avoid_ball
            ben.drop_out()
            ann.wait_until(lambda: ann.scene.tick == 450)
            self.assertTrue(ben.rejoin())
            ann.wait_until(lambda: ann.scene.tick == 600)
            return state_of(ann), state_of(ben)

        expected = play(server, Link())
        bad = Link(delay=0.001, jitter=0.003, loss=0.1, dropouts=[(0.5, 0.3)])
        self.assertEqual(play(server, bad), expected)
        self.assertNotEqual(play(self.start_server(seed=8, lockstep=True), Link()), expected)

    def test_a_party_goes_the_same_way_to_its_end_after_its_people_are_out(self):
        server = self.start_server(seed=1, lockstep=True)

        def play(link):
            ann, ben = server.connect("Ann", steer=avoid_ball), server.connect("Ben", link=link)
            ben.join(ann.create_room("party", seats=4, bots="medium", seconds=40))
            ann.start()
            ann.wait_until(lambda: all(board.place for board in ann.boards if board.id)
                           and ann.scene.seat is None)
            self.assertEqual(ann.room.stage, "playing")
            results = ann.wait_for(Results)
            self.assertEqual(ben.results, results)
            ann.start()
            self.assertEqual([board.place for board in ann.boards], [0] * 4)
            return [(board.name, board.place, board.points) for board in results.boards]

        self.assertEqual(play(Link()), play(Link(loss=0.03)))

    def test_a_match_waits_for_a_player_who_crashed_and_came_back(self):
        ann, ben = begin_duel(self.start_server(lockstep=True))
        ann.wait_until(lambda: ann.scene.tick == 30)
        ben.drop_out(silently=True)
        ann.wait_until(lambda: ann.room.member("Ben").kind == "away")
        self.assertTrue(ben.rejoin())
        self.assertEqual((ann.scene.tick, ben.scene.tick), (30, 30))
        ann.wait_until(lambda: ann.scene.tick == 60)

    def test_neither_flag_ranks_and_both_are_off_by_default(self):
        for options in ({"seed": 0}, {"lockstep": True}, {}):
            server = self.start_server(http=True, **options)
            self.assertEqual([server.status()[key] for key in ("seed", "lockstep")],
                             [options.get("seed"), "lockstep" in options])
            player = server.connect("Ann", steer=follow_ball)
            player.create_room("coop")
            player.start()
            self.addCleanup(self.check_ranking, server, player, runs=0 if options else 1)

    def check_ranking(self, server, player, runs):
        player.wait_until(lambda: player.scene and player.scene.me.score)
        player.leave_room()
        harness.wait_for(lambda: server.status()["unsaved_writes"] == 0, "the writes")
        self.assertEqual(len(json.loads(server.get("/scores")[1])["coop"]), runs)

    def test_the_c_bot_plays_a_python_player_under_its_name(self):
        server = self.start_server(lockstep=True)
        ann = server.connect("Ann", steer=follow_ball)
        bot = self.start("breakout-bot", server.address, "--room", ann.create_room("duel"),
                         "--name", "Zoë", "--skill", "strong", "--json")
        ann.wait_until(lambda: len([m for m in ann.room.members if m.kind == "human"]) == 2)
        ann.start()
        ann.wait_until(lambda: ann.scene.rivals[0].returns)
        self.assertEqual(ann.room.member("Zoë").seat, 1)
        self.assertEqual(bot.stop(), 0)
        totals = json.loads(bot.stdout[-1])
        self.assertEqual((totals["desyncs"], totals["disconnects"]), (0, 0))

    def test_the_c_bot_s_skill_sets_the_speed_of_its_paddle(self):
        def duel(skill, pixels_per_tick):
            """Returns whether the bot has moved at just that speed for two scenes in a row."""
            places = {}

            def steer(scene):  # returns at an angle, so that the bot has far to go
                places[scene.tick] = scene.rivals[0].x
                landing = scene.next_landing()
                return landing and landing.x + 0.6 * scene.me.half_width

            ann = server.connect("Ann", steer=steer)
            code = ann.create_room("duel", goals=15)
            self.start("breakout-bot", server.address, "--room", code, "--skill", skill)
            ann.wait_until(lambda: len([m for m in ann.room.members if m.kind == "human"]) == 2)
            ann.start()
            return lambda: any(
                abs(x - places.get(tick - 3, x)) == abs(x - places.get(tick + 3, x))
                == 3 * pixels_per_tick for tick, x in places.items())

        server = self.start_server(seed=1, lockstep=True)
        for has_shown_its_speed in duel("weak", 9), duel("strong", 20):
            server.connect("Eve").wait_until(has_shown_its_speed)

    def test_a_player_s_replay_has_the_scenes_that_the_server_recorded(self):
        folder = self.folder()
        server = self.start_server("--record", folder, seed=1, lockstep=True)
        ann, _ = begin_duel(server, goals=2)
        ann.wait_for(Results)
        ann.save_replay(ours := self.folder() / "ann.replay")
        server.stop()

        def scenes(path):
            with path.open("rb") as file:
                return [(row[1], row[3]) for row in msgpack.Unpacker(file) if row[0] == 0]

        self.assertEqual(scenes(ours)[1:], scenes(*folder.glob("*.replay")))


if __name__ == "__main__":
    harness.main()
