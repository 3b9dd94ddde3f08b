breakout_library(
  USES common/os client/core
  LIBRARIES dep::sodium dep::uv
  SOURCES
    port_probe.c
    remote.c
)
