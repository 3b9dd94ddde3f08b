// The desktop entry claims breakout:// links, and a window manager moves the window by itself.
#include "client/desktop/shell.h"

void shell_start(Services *services) {
    (void)services;
}

void shell_pump(void (*frame)(void *context), void *context) {
    (void)frame, (void)context;
}
