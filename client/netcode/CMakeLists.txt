breakout_library(
  USES protocol/snapshot protocol/transport client/view
  SOURCES
    accuracy.c
    clock.c
    display.c
    input_log.c
    match_stream.c
    snapshot_buffer.c
    time_warp.c
    timeline.c
)
