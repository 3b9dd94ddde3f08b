breakout_library(
  USES server/service client/net client/input client/profile client/ui client/board client/screens
  LIBRARIES dep::sdl dep::sodium
  SOURCES
    launch.c
    program.c
    recorder.c
    stack.c
    session_request.c
    session.c
    window.c
)
