breakout_library(
  USES protocol/transport server/lobby
  SOURCES
    idle.c
    ranking.c
    schedule.c
    simulation.c
)
