breakout_library(
  USES common/ai common/os client/view
  LIBRARIES dep::cjson
  SOURCES
    check.c
    draw.c
    play.c
    svg_bricks.c
)
breakout_program(breakout-levels)
