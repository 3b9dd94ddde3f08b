// The ways to bring a friend into the present room.
#pragma once

#include "client/app/session.h"
#include "client/screens/qr_code.h"

// Copies the web link or, if this program hosts without the site, the breakout:// invite.
void copy_invite(App *app);
// For a host: takes a card with the link and its QR code off the top of `area`.
void hosting_card(App *app, QrCode *code, Rect *area);
// A card that fills `area`, with a QR code and a link short enough to copy from a projector.
void joining_card(App *app, QrCode *code, Rect area);
