breakout_library(
  USES protocol/io client/core
  LIBRARIES dep::mbedtls dep::mbedx509 dep::mbedcrypto dep::sodium dep::uv
  SOURCES
    port_probe.c
    remote.c
    tls.c
    websocket_client.c
)
