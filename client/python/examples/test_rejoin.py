"""A player who loses the connection gets the seat back, and a bot plays meanwhile."""

from breakout import Server, follow_ball


def test_a_rejoin_after_a_dropout(breakout_server: Server) -> None:
    ann = breakout_server.connect("Ann", steer=follow_ball)
    ben = breakout_server.connect("Ben", steer=follow_ball)
    ben.join(ann.create_room("coop", seats=2))
    ann.start()
    returns = ben.wait_until(lambda: ben.scene.me.returns)

    ben.drop_out()
    assert ann.room.member("Ben").kind == "away"
    ann.wait_until(lambda: ann.scene.paddles[1].returns > returns)

    assert ben.rejoin()
    assert ann.room.member("Ben").kind == "human"
    assert ben.scene.me == ann.scene.paddles[1]
    ben.steer = lambda scene: 500
    ben.wait_until(lambda: ben.scene.me.x == 500)
