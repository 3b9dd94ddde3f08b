breakout_library(
  USES common/os protocol/replay
  LIBRARIES dep::http_parser dep::mbedcrypto dep::sodium dep::wslay
  SOURCES
    http_head.c
    key_store.c
    replay_folder.c
    replay_store.c
    server_search.c
    websocket.c
)
