breakout_library(
  USES common/ai common/base common/game
  SOURCES
    ball_audit.c
    builtin/arenas.c
    builtin/builtin.c
    builtin/openings.c
    builtin/voyage.c
    catalog.c
    level_file.c
    level_set.c
    own_set.c
    play_test.c
    short_run.c
)
