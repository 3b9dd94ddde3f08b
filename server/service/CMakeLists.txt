breakout_library(
  USES protocol/io server/lobby
  LIBRARIES dep::sodium dep::sqlite
  SOURCES
    adoption.c
    database.c
    embedded.c
    histogram.c
    service.c
    state_file.c
    storage.c
)
