#include "client/levels/svg_bricks.h"

#include "client/view/brick_colors.h"
#include "common/base/macros.h"
#include "common/game/bricks.h"

// A symbol in the middle of the face, drawn in `currentColor`.
typedef struct SvgMark {
    const char *shape;
    double spacing; // above 0, the shape is repeated for each hit that the brick takes
    double shade;   // as for `shaded`
} SvgMark;

#define STROKE(width, path)                                                                        \
    "<path d='" path "' fill='none' stroke='currentColor' stroke-linecap='round' "                 \
    "stroke-linejoin='round' stroke-width='" width "'/>"
#define FILL(path) "<path d='" path "' fill='currentColor'/>"
#define INK (-0.78)

static const SvgMark TOUGH = {STROKE("4", "M20 6.9v5"), 7, INK};
static const SvgMark HEALING = {STROKE("2.4", "M17 9.4h6M20 6.4v6"), 11, INK};
static const SvgMark GROWN = {FILL("M5 13q0-7 7-7q0 7-7 7"), 0, -0.55};
static const SvgMark STEEL = {STROKE("1.4", "M11 5l18 9M11 14l18-9") STROKE(
                                  "3", "M5.5 5.6h.01M34.5 5.6h.01M5.5 13.2h.01M34.5 13.2h.01"),
                              0, 0.4};
static const SvgMark STONE = {STROKE("1.4", "M1.7 9.4h36.6M13.5 1.7V9M26.5 1.7V9M20 9v9"), 0, INK};
static const SvgMark CHAOS = {STROKE("1.8", "M5 12.5L10 6l5 6.5L20 6l5 6.5L30 6l5 6.5"), 0, 0.6};
static const SvgMark SEED = {
    STROKE("1.8", "M20 10v4.5") FILL("M20 11q0-7-8-7q0 7 8 7q0-7 8-7q0 7-8 7"), 0, INK};
static const SvgMark BOMB = {
    "<rect x='3' y='2.8' width='34' height='13.2' rx='2' fill='currentColor'/>"
    "<path transform='translate(20 9.4)' fill='#ffe27a' d='M7.2 0L3.1 1.3 5.1 5.1 1.3 3.1 0 7.2"
    "-1.3 3.1-5.1 5.1-3.1 1.3-7.2 0-3.1-1.3-5.1-5.1-1.3-3.1 0-7.2 1.3-3.1 5.1-5.1 3.1-1.3z'/>",
    0, INK};

static const SvgMark *const MARKS[UINT8_MAX + 1] = {
    [BRICK_STEEL] = &STEEL,       [BRICK_STONE] = &STONE,       [BRICK_CHAOS_STONE] = &CHAOS,
    [BRICK_TOUGH_1] = &TOUGH,     [BRICK_TOUGH_2] = &TOUGH,     [BRICK_TOUGH_3] = &TOUGH,
    [BRICK_HEALING_1] = &HEALING, [BRICK_HEALING_2] = &HEALING, [BRICK_HEALING_3] = &HEALING,
    [BRICK_BOMB] = &BOMB,         [BRICK_SEED] = &SEED,
};

// Mixed with that share of white or, below 0, of black.
static unsigned shaded(uint32_t rgb, double shade) {
    unsigned result = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        double part = rgb >> shift & 255;
        result |= (unsigned)(part + shade * (shade > 0 ? 255 - part : part)) << shift;
    }
    return result;
}

static void define_gradient(FILE *out, char layer, int code, double top, double bottom) {
    fprintf(out,
            "<linearGradient id='%c%d' x2='0' y2='1'><stop stop-color='#%06x'/>"
            "<stop offset='1' stop-color='#%06x'/></linearGradient>",
            layer, code, shaded(brick_rgb(code), top), shaded(brick_rgb(code), bottom));
}

static void write_mark(FILE *out, int code) {
    const BrickKind *kind = brick_kind(code);
    const SvgMark *mark = kind->traits & BRICK_IS_GROWN ? &GROWN : MARKS[(uint8_t)code];
    int count = !mark ? 0 : mark->spacing > 0 ? kind->hits : 1;
    for (int i = 0; i < count; i++) {
        fprintf(out, "<g transform='translate(%g)' color='#%06x'>%s</g>",
                (i - (count - 1) / 2.0) * mark->spacing, shaded(brick_rgb(code), mark->shade),
                mark->shape);
    }
}

static void define_brick(FILE *out, int code) {
    if (brick_kind(code)->traits & BRICK_INVISIBLE) {
        fprintf(out,
                "<rect id='b%d' x='2' y='2' width='36' height='16' fill='none' stroke='#%06x' "
                "stroke-width='1.2' stroke-dasharray='3'/>\n",
                code, shaded(brick_rgb(code), 0));
        return;
    }
    define_gradient(out, 'r', code, 0.5, -0.16);
    define_gradient(out, 'f', code, 0.12, -0.14);
    fprintf(out,
            "<g id='b%d'><rect x='1' y='1' width='38' height='18' rx='3.5' fill='#%06x'/>"
            "<rect x='1' y='1' width='38' height='16' rx='3.5' fill='url(#r%d)'/>"
            "<rect x='2' y='2.2' width='36' height='14.8' rx='2.5' fill='url(#f%d)'/>"
            "<rect x='3' y='2.8' width='34' height='5.5' rx='2' fill='#fff' fill-opacity='.11'/>",
            code, shaded(brick_rgb(code), -0.48), code, code);
    write_mark(out, code);
    fputs("</g>\n", out);
}

void svg_define_bricks(FILE *out) {
    for (int code = 1; code <= UINT8_MAX; code++) {
        if (brick_kind(code)->traits & BRICK_IN_FILES) {
            define_brick(out, code);
        }
    }
}

void svg_use_brick(FILE *out, int code, int x, int y) {
    fprintf(out, "<use href='#b%d' x='%d' y='%d'/>", code, x, y);
}
