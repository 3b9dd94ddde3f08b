breakout_library(
  USES common/base
  SOURCES
    errors.c
)
