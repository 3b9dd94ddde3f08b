breakout_library(
  USES common/base common/game
  SOURCES
    builtin/arenas.c
    builtin/builtin.c
    builtin/voyage.c
    catalog.c
    level_file.c
    level_set.c
)
