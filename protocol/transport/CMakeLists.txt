breakout_library(
  USES common/base
  LIBRARIES dep::sodium dep::utf8proc
  SOURCES
    base32.c
    cipher.c
    close_reason.c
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
    pasted_words.c
    rate.c
    reliable.c
    server_query.c
)
