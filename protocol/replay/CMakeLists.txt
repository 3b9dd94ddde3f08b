breakout_library(
  USES protocol/messages
  SOURCES
    replay.c
    replay_reader.c
    round.c
)
