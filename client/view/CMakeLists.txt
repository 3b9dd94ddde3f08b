breakout_library(
  USES common/game
  SOURCES
    blend.c
    cues.c
)
