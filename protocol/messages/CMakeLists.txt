breakout_library(
  USES common/levels common/ai protocol/snapshot protocol/transport
  SOURCES
    member_changes.c
    messages.c
    names.c
    party_fields.c
    set_transfer.c
    types.c
)
