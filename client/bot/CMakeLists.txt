breakout_library(
  USES client/net
  LIBRARIES dep::cjson dep::sodium
  SOURCES
    bot.c
    swarm.c
)
breakout_program(breakout-bot)
