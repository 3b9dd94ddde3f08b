#include "tests/look/photo.h"

enum {
    CLEAR_CHANGE = 24,
};

int photo_open_studio(void **state) {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", true);
    *state = studio_open(CANVAS_MIN_WIDTH, CANVAS_MIN_HEIGHT);
    return 0;
}

int photo_close_studio(void **state) {
    studio_close(*state);
    return 0;
}

void photo_take(Photo *photo, Canvas *canvas) {
    SDL_Surface *surface = canvas_capture(canvas);
    assert_non_null(surface);
    assert_int_equal(surface->pitch * surface->h, sizeof photo->pixels);
    SDL_memcpy(photo->pixels, surface->pixels, sizeof photo->pixels);
    SDL_FreeSurface(surface);
}

static int grey(uint32_t pixel) {
    return (int)(54 * (pixel >> 16 & 0xff) + 183 * (pixel >> 8 & 0xff) + 19 * (pixel & 0xff)) / 256;
}

int photo_grey(const Photo *photo, Point at) {
    return grey(photo->pixels[(int)at.y][(int)at.x]);
}

int photo_mean_grey(const Photo *photo, Rect area) {
    int sum = 0;
    for (int y = 0; y < (int)area.h; y++) {
        for (int x = 0; x < (int)area.w; x++) {
            sum += grey(photo->pixels[(int)area.y + y][(int)area.x + x]);
        }
    }
    return sum / ((int)area.w * (int)area.h);
}

int photo_changes(const Photo *a, const Photo *b, Rect area) {
    int changes = 0;
    for (int y = (int)area.y; y < (int)(area.y + area.h); y++) {
        for (int x = (int)area.x; x < (int)(area.x + area.w); x++) {
            changes += SDL_abs(grey(a->pixels[y][x]) - grey(b->pixels[y][x])) >= CLEAR_CHANGE;
        }
    }
    return changes;
}
