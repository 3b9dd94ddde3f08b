#include "tests/desktop/layout_check.h"

#include "client/ui/state.h"

#include <stdio.h>

enum {
    MAX_LINES = 512,
    SETTLING_FRAMES = 24,
};

typedef struct Line {
    char text[64];
    Rect rect;
    bool shortened;
} Line;

typedef struct Check {
    const char *name;
    Rect bounds;
    int faults;
    int line_count;
    Line lines[MAX_LINES];
    bool reached[MAX_WIDGETS];
} Check;

static void report(Check *check, bool faulty, const char *what, const char *fault) {
    if (faulty) {
        print_error("%s at %.0fx%.0f: \"%s\" %s\n", check->name, check->bounds.w, check->bounds.h,
                    what, fault);
        check->faults++;
    }
}

static bool overlap(Rect a, Rect b) {
    return fminf(a.x + a.w, b.x + b.w) - fmaxf(a.x, b.x) > 1 &&
           fminf(a.y + a.h, b.y + b.h) - fmaxf(a.y, b.y) > 1;
}

static bool fits_across(const Check *check, Rect rect) {
    return rect.x >= -0.5f && rect.x + rect.w <= check->bounds.w + 0.5f;
}

static void note_line(void *context, const char *text, size_t size, Rect rect, bool shortened) {
    Check *check = context;
    assert_true(check->line_count < MAX_LINES);
    Line *line = &check->lines[check->line_count++];
    *line = (Line){.rect = rect, .shortened = shortened};
    snprintf(line->text, sizeof line->text, "%.*s", (int)size, text);
}

static void check_text(Check *check, Driver *driver) {
    App *app = driver_app(driver);
    check->line_count = 0;
    observe_text(app->canvas, (TextObserver){note_line, check});
    SDL_FreeSurface(driver_capture(driver));
    observe_text(app->canvas, (TextObserver){0});
    assert_true(check->line_count > 0);
    // A dialog is meant to cover text, and the labels of a board or a diagram go where things are.
    bool layered = app->ui->has_dialog || app_screen(app)->plain_ground;
    for (const Line *line = check->lines; line < check->lines + check->line_count; line++) {
        report(check, line->shortened, line->text, "is cut short");
        report(check, !fits_across(check, line->rect), line->text, "runs off the screen");
        for (const Line *other = check->lines; !layered && other < line; other++) {
            report(check, overlap(line->rect, other->rect), line->text, "is on other text");
        }
    }
}

static void check_controls(Check *check, const Ui *ui) {
    const Widget *list = ui->widgets.list;
    for (int i = 0; i < ui->widgets.count; i++) {
        Rect rect = list[i].rect;
        if (list[i].layer != ui->top_layer) {
            continue;
        }
        report(check, fminf(rect.w, rect.h) < 43.99f, list[i].label, "is too small");
        report(check, !fits_across(check, rect), list[i].label, "is off the side");
        report(check, !check->reached[i], list[i].label, "cannot be scrolled to");
        for (int j = 0; j < i; j++) {
            report(check, list[j].layer == ui->top_layer && overlap(rect, list[j].rect),
                   list[i].label, "is on another control");
        }
    }
}

static void save(Driver *driver, const char *name, int width, int part) {
    const char *folder = SDL_getenv("BREAKOUT_SCREENSHOTS");
    if (folder) {
        char path[MAX_PATH_BYTES];
        snprintf(path, sizeof path, "%s/%s-%d-%d.bmp", folder, name, width, part);
        driver_screenshot(driver, path);
    }
}

static void check_size(Check *check, Driver *driver, int width, int height) {
    Ui *ui = driver_app(driver)->ui;
    driver_resize(driver, width, height);
    ui->toast_count = 0;
    driver_frames(driver, SETTLING_FRAMES);
    check->bounds = canvas_bounds(ui->canvas);
    assert_float_equal(check->bounds.w, width, 0.01); // so units are pixels
    SDL_zeroa(check->reached);
    Scroll *scroll = &ui->scrolls[ui->top_layer];
    scroll->offset = 0;
    for (int part = 0;; part++) {
        check_text(check, driver);
        save(driver, check->name, width, part);
        for (int i = 0; i < ui->widgets.count; i++) {
            Rect rect = ui->widgets.list[i].rect;
            check->reached[i] |= rect.y + rect.h <= (float)height + 0.5f && rect.y + rect.h > 0;
        }
        if (scroll->offset >= scroll->range) {
            break;
        }
        assert_true(part < 8);
        driver_swipe(driver, (Point){2, (float)height - 20}, (Point){2, 20});
    }
    check_controls(check, ui);
    scroll->offset = 0;
    ui_keep_animating(ui);
    driver_frames(driver, 1);
}

int layout_faults(Driver *driver, const char *name) {
    Check *check = SDL_calloc(1, sizeof *check);
    assert_non_null(check);
    check->name = name;
    if (SDL_getenv("BREAKOUT_SCREENSHOTS")) {
        driver_resize(driver, 960, 720);
        driver_frames(driver, SETTLING_FRAMES);
        save(driver, name, 960, 0);
    }
    check_size(check, driver, 640, 360);
    check_size(check, driver, 360, 640);
    int faults = check->faults;
    SDL_free(check);
    return faults;
}
