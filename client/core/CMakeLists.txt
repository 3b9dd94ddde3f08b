breakout_library(
  USES protocol/messages client/netcode
  LIBRARIES dep::sodium
  SOURCES
    client.c
    events.c
    failure.c
    local_players.c
    other_rules.c
    own_sets.c
    party.c
    queries.c
    room_entry.c
    server_messages.c
    standby.c
)
