breakout_library(
  USES protocol/io server/lobby
  LIBRARIES dep::sodium dep::sqlite
  SOURCES
    adoption.c
    database.c
    embedded.c
    histogram.c
    http_server.c
    proxies.c
    service.c
    set_store.c
    site.c
    state_file.c
    storage.c
    web_port.c
)
