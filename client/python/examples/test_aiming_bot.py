"""A bot that aims. To play against it: python3 test_aiming_bot.py localhost"""

import sys

from breakout import Move, Results, Scene, Server


def aim(scene: Scene) -> Move:
    """Smashes each ball toward the side that the rival has left open."""
    landing = scene.next_landing()
    if not landing:
        return Move(scene.width / 2)
    # A ball leaves toward the end of the paddle that it hits, and flatter the nearer that end.
    direction = 1 if scene.rivals[0].x < scene.width / 2 else -1
    return Move(landing.x - direction * 0.7 * scene.me.half_width, serve=landing.ticks < 6)


def test_it_beats_the_weak_bot(breakout_server: Server) -> None:
    bot = breakout_server.connect("Sniper", steer=aim)
    bot.create_room("duel", bots="weak")
    bot.start()
    assert bot.wait_for(Results).winners == ["Sniper"]


if __name__ == "__main__":
    with Server(sys.argv[1]) as server:
        player = server.connect("Sniper", steer=aim)
        player.quick_play("duel")
        print("Won by", *player.wait_for(Results, timeout=None).winners or ["nobody"])
