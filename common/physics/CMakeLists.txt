breakout_library(
  USES common/base
  SOURCES
    fixed.c
    paddle.c
    paddle_rule.c
    sweep.c
)
