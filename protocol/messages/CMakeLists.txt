breakout_library(
  USES common/levels common/ai protocol/transport
  SOURCES
    messages.c
    types.c
)
