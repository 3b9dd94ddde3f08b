breakout_library(
  USES server/lobby protocol/replay client/input client/profile client/ui client/board
  LIBRARIES dep::sdl dep::sodium
  SOURCES
    local_players.c
    program.c
    recorder.c
    saved_replays.c
    session.c
    solo.c
    stack.c
    window.c
)
