// A link as a QR code, for a phone's camera.
#pragma once

#include "client/gfx/canvas.h"
#include "protocol/transport/invite.h"

enum {
    MAX_QR_MODULES = 77, // on each side; the longest invite needs 65
};

// Starts zeroed. It is encoded again only when the text changes.
typedef struct QrCode {
    char text[INVITE_TEXT_SIZE];
    int size;
    bool dark[MAX_QR_MODULES][MAX_QR_MODULES];
} QrCode;

// As large as fits in `area`, with its white margin. `text` is shorter than INVITE_TEXT_SIZE.
void draw_qr_code(Canvas *canvas, QrCode *code, Rect area, const char *text);
