breakout_library(
  USES protocol/messages client/view client/gfx
  LIBRARIES dep::sdl
  SOURCES
    bindings.c
    couch.c
    steering.c
)
