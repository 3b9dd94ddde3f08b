breakout_library(
  USES client/view client/gfx
  LIBRARIES dep::sdl
  SOURCES
    bindings.c
    steering.c
)
