// breakout-levels draw: a set as one SVG picture, with its levels side by side.
#include <math.h>
#include <string.h>

#include "client/levels/commands.h"
#include "client/levels/svg_bricks.h"
#include "common/base/text.h"

#define GROUND "#0a0d1c"
#define PANEL "#151a32"
#define WELL "#060814"
#define TEXT_COLOR "#e9edfb"
#define MUTED "#97a0c6"

enum {
    GRID_WIDTH = LEVEL_COLS * SVG_BRICK_WIDTH,
    GRID_HEIGHT = LEVEL_ROWS * SVG_BRICK_HEIGHT,
    MARGIN = 20, // around a card, and inside it
    INSET = 10,  // of the grid in its well
    CAPTION_HEIGHT = 76,
    HEADING_HEIGHT = 84,
    CARD_WIDTH = GRID_WIDTH + 2 * (INSET + MARGIN),
    CARD_HEIGHT = GRID_HEIGHT + 2 * INSET + MARGIN + CAPTION_HEIGHT,
    WIDEST_PICTURE = 1600, // in pixels; a larger one is shown smaller
};

// The text is clean UTF-8 already, and XML forbids two more characters.
static void write_text(FILE *out, const char *text) {
    for (size_t at = 0, size = strlen(text); at < size;) {
        size_t start = at;
        int32_t character = text_next(text, size, &at);
        if (character == '<' || character == '>' || character == '&') {
            fprintf(out, "&#%d;", (int)character);
        } else if (character != 0xFFFE && character != 0xFFFF) {
            fwrite(text + start, 1, at - start, out);
        }
    }
}

static void write_card(FILE *out, const Level *level, int number, int x, int y) {
    fprintf(out, "<svg x='%d' y='%d' width='%d' height='%d'><use href='#card'/>\n", x, y,
            CARD_WIDTH, CARD_HEIGHT);
    for (int row = 0; row < LEVEL_ROWS; row++) {
        for (int col = 0; col < LEVEL_COLS; col++) {
            if (level->bricks[row][col] != '.') {
                svg_use_brick(out, (uint8_t)level->bricks[row][col],
                              MARGIN + INSET + col * SVG_BRICK_WIDTH,
                              MARGIN + INSET + row * SVG_BRICK_HEIGHT);
            }
        }
    }
    fprintf(out,
            "\n<text x='%d' y='%d' font-size='22' font-weight='bold' fill='" TEXT_COLOR "'>"
            "<tspan fill='" MUTED "'>%d</tspan> ",
            MARGIN, CARD_HEIGHT - 43, number);
    write_text(out, level->title);
    fprintf(out, "</text><text x='%d' y='%d' font-size='17' fill='" MUTED "'>", MARGIN,
            CARD_HEIGHT - 18);
    write_text(out, level->author);
    fputs("</text></svg>\n", out);
}

static void write_head(FILE *out, const char *name, int levels, int columns) {
    int width = MARGIN + columns * (CARD_WIDTH + MARGIN);
    int height = HEADING_HEIGHT + (levels + columns - 1) / columns * (CARD_HEIGHT + MARGIN);
    double scale = fmin(1, (double)WIDEST_PICTURE / width);
    fprintf(out,
            "<svg xmlns='http://www.w3.org/2000/svg' width='%ld' height='%ld' viewBox='0 0 %d %d' "
            "font-family='Inter, sans-serif'>\n<defs>\n",
            lround(width * scale), lround(height * scale), width, height);
    fprintf(out,
            "<g id='card'><rect width='%d' height='%d' rx='12' fill='" PANEL "'/>"
            "<rect x='%d' y='%d' width='%d' height='%d' rx='8' fill='" WELL "'/></g>\n",
            CARD_WIDTH, CARD_HEIGHT, MARGIN, MARGIN, GRID_WIDTH + 2 * INSET,
            GRID_HEIGHT + 2 * INSET);
    svg_define_bricks(out);
    fprintf(out,
            "</defs>\n<rect width='%d' height='%d' fill='" GROUND "'/>\n"
            "<text x='%d' y='57' font-size='38' font-weight='bold' fill='" TEXT_COLOR "'>",
            width, height, MARGIN);
    write_text(out, name);
    fprintf(out,
            "<tspan dx='16' font-size='22' font-weight='normal' fill='" MUTED "'>%d level%s"
            "</tspan></text>\n",
            levels, levels == 1 ? "" : "s");
}

bool draw_set(LevelSource *source, FILE *out) {
    LevelFile again = source->file;
    Level level;
    while (level_file_next(&source->file, &level)) {
    }
    if (source->file.error[0]) {
        return false;
    }
    int levels = source->file.level_count;
    int columns = (int)ceil(sqrt(levels));
    write_head(out, source->name, levels, columns);
    for (int i = 0; level_file_next(&again, &level); i++) {
        write_card(out, &level, i + 1, MARGIN + i % columns * (CARD_WIDTH + MARGIN),
                   HEADING_HEIGHT + i / columns * (CARD_HEIGHT + MARGIN));
    }
    fputs("</svg>\n", out);
    return true;
}
