breakout_library(
  USES common/game
  SOURCES
    blend.c
    brick_colors.c
    cues.c
)
