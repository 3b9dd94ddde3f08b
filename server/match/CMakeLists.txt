breakout_library(
  USES protocol/messages
  LIBRARIES dep::sodium
  SOURCES
    idle.c
    match.c
    ranking.c
    schedule.c
    simulation.c
)
