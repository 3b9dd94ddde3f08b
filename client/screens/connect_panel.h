// What the player sees until they are in: the wait for the server, or the error and what to do.
#pragma once

#include "client/app/session.h"

// Starts zeroed.
typedef struct ConnectPanel {
    char password[PASSWORD_SIZE];
} ConnectPanel;

typedef struct ConnectError {
    const char *title; // NULL if there is none
    const char *advice;
} ConnectError;

ConnectError connect_error(const Session *session);
void connect_panel_frame(App *app, ConnectPanel *panel);
// The notice over any screen while the server is not being heard.
void draw_reconnecting(App *app);
