breakout_library(
  USES common/base
  LIBRARIES dep::msgpack
  SOURCES
    pack.c
    schema.c
)
