breakout_library(
  USES common/platform client/core client/input
  LIBRARIES dep::cjson dep::sodium
  SOURCES
    experience.c
    identity.c
    level_folder.c
    preferences.c
    reached.c
    saved_run.c
    servers.c
    store.c
)
