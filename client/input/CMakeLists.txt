breakout_library(
  USES common/game client/profile client/board
  LIBRARIES dep::sdl
  SOURCES
    bindings.c
    steering.c
)
