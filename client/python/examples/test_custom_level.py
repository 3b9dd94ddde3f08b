"""A room can play a level that the test draws, or a level file: levels=Path("sets/Mine")."""

from breakout import LevelSet, Results, Server, follow_ball, make_level

BOMBS = make_level("""
    ..............
    dddddddddddddd
    **************
    """, title="Bombs")


def test_a_custom_level(breakout_server: Server) -> None:
    ann = breakout_server.connect("Ann", steer=follow_ball)
    ann.create_room("coop", levels=LevelSet("Mine", BOMBS))
    ann.start()
    assert ann.room.level_title == "Bombs"
    assert len(ann.scene.bricks) == 28

    results = ann.wait_for(Results)
    assert results.outcome == "set cleared"
    assert not ann.scene.bricks
