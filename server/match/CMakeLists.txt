breakout_library(
  USES protocol/messages
  LIBRARIES dep::sodium
  SOURCES
    hold.c
    idle.c
    match.c
    party_match.c
    ranking.c
    schedule.c
    simulation.c
    undo_log.c
)
