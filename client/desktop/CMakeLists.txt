breakout_library(
  USES client/app client/screens
  SOURCES
)
breakout_program(breakout)
