breakout_library(
  USES client/view client/gfx
  SOURCES
    actors.c
    board.c
    brick_art.c
    bricks.c
    extra_art.c
    field.c
    net_graph.c
    notices.c
    particles.c
    piece_art.c
    players.c
    score_panel.c
    sky.c
    stage.c
)
