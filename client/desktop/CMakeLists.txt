breakout_library(
  USES client/screens client/net server/service
  SOURCES
    command_line.c
    desktop.c
    replays.c
)
breakout_program(breakout)

# Whatever draws text gets this side of the platform header at link time.
add_library(desktop_fonts STATIC fonts.c)
target_link_libraries(desktop_fonts PRIVATE dep::fontconfig dep::harfbuzz)
target_link_libraries(client_gfx INTERFACE $<LINK_ONLY:desktop_fonts>)
