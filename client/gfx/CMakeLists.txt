breakout_library(
  USES common/base
  LIBRARIES dep::fontconfig dep::sdl dep::sdl_ttf dep::utf8proc
  SOURCES
    batch.c
    cache.c
    canvas.c
    fonts.c
    shapes.c
    text.c
    theme.c
)
