breakout_library(
  USES common/levels common/ai protocol/snapshot protocol/transport
  SOURCES
    messages.c
    names.c
    set_transfer.c
    types.c
)
