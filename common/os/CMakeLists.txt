breakout_library(
  USES common/levels common/platform
  LIBRARIES dep::cjson dep::uv $<$<PLATFORM_ID:Windows>:crypt32>
            $<$<PLATFORM_ID:Windows>:winmm>
  SOURCES
    certificates.c
    file.c
    interfaces.c
    level_folders.c
    log.c
    log_output.c
    options.c
    platform.c
    socket_address.c
    system_${BREAKOUT_SYSTEM}.c
    tcp.c
    ticker.c
    udp.c
    udp_linux.c
    udp_portable.c
)
# Whatever uses the platform header gets this side of it at link time.
target_link_libraries(common_platform INTERFACE $<LINK_ONLY:common_os>)
