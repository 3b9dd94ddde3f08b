breakout_library(
  USES common/ai common/os
  LIBRARIES dep::cjson
  SOURCES
    audit.c
    check.c
    play.c
)
breakout_program(breakout-levels)
