breakout_library(
  USES client/view client/gfx
  LIBRARIES dep::sdl
  SOURCES
    sound.c
    synth.c
    tunes.c
)
