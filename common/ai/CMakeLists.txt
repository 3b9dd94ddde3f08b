breakout_library(
  USES common/game
  SOURCES
    brain.c
    forecast.c
    targeting.c
)
