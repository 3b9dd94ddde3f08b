// A room's own level set on its way: the progress of sending or fetching it, and saving a copy.
#pragma once

#include "client/app/session.h"

// Starts zeroed.
typedef struct TransferSign {
    bool is_active;
    Micros since;
} TransferSign;

// Over any screen, once a transfer has lasted long enough to be noticed. With `may_interrupt`, an
// upload is a dialog that can cancel it.
void draw_transfer(App *app, TransferSign *sign, bool may_interrupt);

bool is_sending_set(const App *app);
void stop_sending_button(App *app, Rect rect);

// Whether the room plays an own set that the player may want a copy of.
bool offers_set_copy(const App *app);
void set_copy_button(App *app, Rect rect);
// Call on CLIENT_EVENT_SET_FETCHED.
void save_set_copy(App *app);
