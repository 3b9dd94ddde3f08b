#include "client/screens/qr_code.h"

#include "client/gfx/shapes.h"
#include "client/gfx/theme.h"

#include <assert.h>
#include <qrencode.h>
#include <string.h>

enum {
    QUIET_MODULES = 4, // the margin that the standard asks for
};

static void encode(QrCode *code, const char *text) {
    SDL_strlcpy(code->text, text, sizeof code->text);
    QRcode *made = QRcode_encodeString(text, 0, QR_ECLEVEL_L, QR_MODE_8, 1);
    code->size = made && made->width <= MAX_QR_MODULES ? made->width : 0;
    for (int i = 0; i < code->size * code->size; i++) {
        code->dark[i / code->size][i % code->size] = made->data[i] & 1;
    }
    QRcode_free(made);
}

void draw_qr_code(Canvas *canvas, QrCode *code, Rect area, const char *text) {
    assert(strlen(text) < sizeof code->text);
    if (strcmp(code->text, text) != 0) {
        encode(code, text);
    }
    // Modules of whole pixels scan best. What that leaves over widens the margin.
    float pixel = canvas_pixel(canvas);
    float side = fminf(area.w, area.h);
    float module = fmaxf(floorf(side / (float)(code->size + 2 * QUIET_MODULES) / pixel), 1) * pixel;
    Rect grid =
        rect_around(rect_center(area), module * (float)code->size, module * (float)code->size);
    Point corner = {roundf(grid.x / pixel) * pixel, roundf(grid.y / pixel) * pixel};
    draw_rect(canvas, rect_around(rect_center(area), side, side), 8, THEME_WHITE);
    for (int row = 0; row < code->size; row++) {
        for (int col = 0; col < code->size; col++) {
            int from = col;
            while (col < code->size && code->dark[row][col]) {
                col++;
            }
            if (col > from) {
                Point at = point_add(corner, module * (float)from, module * (float)row);
                draw_rect(canvas, (Rect){at.x, at.y, module * (float)(col - from), module}, 0,
                          THEME_INK);
            }
        }
    }
}
