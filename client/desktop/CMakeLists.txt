breakout_library(
  USES client/screens client/net server/service
  SOURCES
    command_line.c
    desktop.c
    files.c
    replays.c
    shell_${BREAKOUT_SYSTEM}.c
)
breakout_program(breakout)

# Whatever draws text gets this side of the platform header at link time.
add_library(desktop_fonts STATIC fonts_${BREAKOUT_SYSTEM}.c)
if(WIN32)
  breakout_dependency(freetype freetype2)
  target_link_libraries(desktop_fonts PRIVATE dep::freetype common_os)
else()
  breakout_dependency(fontconfig fontconfig)
  breakout_dependency(harfbuzz harfbuzz)
  target_link_libraries(desktop_fonts PRIVATE dep::fontconfig dep::harfbuzz)
endif()
target_link_libraries(client_gfx INTERFACE $<LINK_ONLY:desktop_fonts>)
