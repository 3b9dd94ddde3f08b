breakout_library(
  USES protocol/snapshot
  LIBRARIES dep::sodium
  SOURCES
    base32.c
    cipher.c
    connection.c
    cookie.c
    entropy.c
    fragments.c
    gateway.c
    gateway_join.c
    gateway_timers.c
    handshake.c
    invite.c
    keys.c
    link.c
    loopback.c
    noise.c
    packet.c
    rate.c
    reliable.c
    server_query.c
    transport.c
)
