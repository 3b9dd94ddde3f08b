breakout_library(
  USES common/os protocol/replay
  LIBRARIES dep::sodium
  SOURCES
    key_store.c
    replay_folder.c
    replay_store.c
    server_search.c
)
