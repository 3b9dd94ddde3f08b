"""A party: everyone has a board of their own, and the last one in wins."""

from breakout import Results, Server, avoid_ball, follow_ball


def test_a_party(breakout_server: Server) -> None:
    ann = breakout_server.connect("Ann", steer=follow_ball)
    ben = breakout_server.connect("Ben", steer=avoid_ball)
    ben.join(ann.create_room("party", seats=8, bots="weak", seconds=60))
    ann.start()
    ann.target("weakest")

    results = ann.wait_for(Results)
    places = {board.name: board.place for board in results.boards}
    assert len(places) == 8
    assert places["Ann"] < places["Ben"] == 8
