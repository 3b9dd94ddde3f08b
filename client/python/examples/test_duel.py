"""With the fixture's seed and lockstep, the same players get the same result on any machine."""

from breakout import Chat, Link, Results, Server, follow_ball


def test_a_whole_duel(breakout_server: Server) -> None:
    ann = breakout_server.connect("Ann", steer=follow_ball)
    ben = breakout_server.connect("Ben", steer=lambda scene: scene.width / 2, link=Link(loss=0.02))
    ben.join(ann.create_room("duel"))
    ann.start()

    ann.wait_until(lambda: ann.scene.goals == (1, 0))
    ben.say("Lucky shot")
    assert ann.wait_for(Chat).text == "Lucky shot"

    results = ann.wait_for(Results)
    assert results.winners == ["Ann"]
    assert results.goals == (5, 0)
    assert results.scores == {"Ann": 33100, "Ben": 3200}
