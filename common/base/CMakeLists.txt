breakout_library(
  LIBRARIES dep::utf8proc
  SOURCES
    address.c
    text.c
)
if(WIN32)
  target_link_libraries(common_base PUBLIC ws2_32) # for inet_pton
endif()
