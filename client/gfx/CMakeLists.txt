breakout_library(
  USES common/platform
  LIBRARIES dep::fribidi dep::sdl dep::sdl_ttf dep::utf8proc
  SOURCES
    batch.c
    bidi.c
    cache.c
    canvas.c
    fonts.c
    shapes.c
    text.c
    theme.c
)
