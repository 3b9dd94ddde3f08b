breakout_library(
  LIBRARIES dep::utf8proc
  SOURCES
    address.c
    text.c
)
