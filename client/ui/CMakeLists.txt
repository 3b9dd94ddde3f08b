breakout_library(
  USES client/sound client/input
  SOURCES
    controls.c
    dialog.c
    events.c
    focus.c
    frame.c
    list.c
    page.c
    text_field.c
    toast.c
    touch.c
)
