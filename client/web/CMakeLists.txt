breakout_library(
  USES client/screens
  LIBRARIES dep::cjson dep::sodium
  SOURCES
    browser.c
    describe.c
    fonts.c
    platform.c
    scores.c
)
# Whatever uses the platform and font headers gets this side of them at link time.
target_link_libraries(common_platform INTERFACE $<LINK_ONLY:client_web>)

# scripts/build-web puts the program and the page together.
breakout_program(breakout)
set(bridge ${CMAKE_CURRENT_SOURCE_DIR}/page/bridge.js)
set_target_properties(breakout PROPERTIES LINK_DEPENDS ${bridge})
target_link_options(breakout PRIVATE
  --no-entry --js-library=${bridge}
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=32MB -sEXPORTED_RUNTIME_METHODS=ccall
)
