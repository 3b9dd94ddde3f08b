breakout_library(
  USES common/levels
  LIBRARIES dep::cjson dep::utf8proc dep::uv
  SOURCES
    file.c
    file_lock.c
    interfaces.c
    level_folders.c
    log.c
    log_output.c
    options.c
    socket_address.c
    standard_streams.c
    ticker.c
    udp.c
    udp_linux.c
    udp_portable.c
)
