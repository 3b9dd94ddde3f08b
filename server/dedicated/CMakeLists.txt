breakout_library(
  USES server/service
  LIBRARIES dep::cjson dep::sodium dep::uv
  SOURCES
    agones.c
    dedicated.c
    heap.c
    metrics.c
    monitor.c
    options.c
    probe.c
    report.c
    sidecar.c
    status_json.c
)
breakout_program(breakout-server)
