breakout_library(
  USES common/platform
  LIBRARIES dep::sdl dep::utf8proc
  SOURCES
    batch.c
    cache.c
    canvas.c
    shapes.c
    text.c
    theme.c
)
# A browser sets text itself: see client/web/fonts.c.
if(NOT EMSCRIPTEN)
  target_sources(client_gfx PRIVATE bidi.c fonts.c)
  target_link_libraries(client_gfx PUBLIC dep::fribidi dep::sdl_ttf)
endif()
