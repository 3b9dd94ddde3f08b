breakout_library(
  USES common/ai common/os
  LIBRARIES dep::cjson
  SOURCES
    check.c
    play.c
)
breakout_program(breakout-levels)
