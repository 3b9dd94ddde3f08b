breakout_library(
  SOURCES
    fixed.c
    paddle.c
    paddle_rule.c
    sweep.c
)
