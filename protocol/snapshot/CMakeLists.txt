breakout_library(
  USES common/game protocol/codec
  SOURCES
    delta.c
    history.c
    input_run.c
    miniatures.c
    rules_delta.c
    scene_delta.c
    snapshot.c
    urgency.c
)
