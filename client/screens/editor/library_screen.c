// Choosing a built-in or installed level to copy into the set.
#include "client/screens/editor/level_list.h"
#include "client/screens/widgets.h"
#include "common/base/text.h"
#include "common/game/modes.h"
#include "common/levels/catalog.h"

#include <stdio.h>
#include <string.h>

typedef struct Library {
    Editor *editor;
    Catalog *catalog;
    char search[SET_NAME_SIZE];
    const LevelSet *matches[MAX_CATALOG_SETS];
    int match_count;
    const LevelSet *shown;
    List sets, levels;
} Library;

static void find_sets(Library *library) {
    library->match_count = 0;
    library->sets = (List){0};
    for (int i = 0; i < catalog_count(library->catalog); i++) {
        const LevelSet *set = catalog_at(library->catalog, i);
        if (text_contains(set->name, library->search)) {
            library->matches[library->match_count++] = set;
        }
    }
}

static void enter(App *app, void *state, const void *argument) {
    Library *library = state;
    library->editor = (Editor *)argument;
    const FileAccess *files = app->services->files;
    library->catalog = files ? files->load_sets() : catalog_create();
    if (!library->catalog) {
        ui_toast(app->ui, TONE_BAD, "There is not enough memory.");
        app_pop(app);
        return;
    }
    find_sets(library);
}

static void leave(App *app, void *state) {
    (void)app;
    catalog_release(((Library *)state)->catalog);
}

static void draw_set(Canvas *canvas, Rect row, int index, const void *context) {
    const LevelSet *set = ((const Library *)context)->matches[index];
    char detail[48];
    snprintf(detail, sizeof detail, "%s · %d level%s", mode_info(set->mode)->label,
             set->level_count, plural(set->level_count));
    draw_entry(canvas, row, set->name, detail);
}

static void draw_level(Canvas *canvas, Rect row, int index, const void *context) {
    Level level;
    level_set_get(context, index, &level);
    draw_level_row(canvas, row, index, &level);
}

// Returns whether the player chose the set that was already selected.
static bool sets_frame(App *app, Library *library, Rect area) {
    char before[SET_NAME_SIZE];
    memcpy(before, library->search, sizeof before);
    TextField field = {.text = library->search, .capacity = sizeof library->search};
    bool entered = ui_text_field(app->ui, cut_row(&area), "Search level sets", field);
    if (strcmp(before, library->search) != 0) {
        find_sets(library);
    }
    ListRows rows = {library->match_count,    ENTRY_HEIGHT, draw_set, library,
                     "No set has that name.", true};
    return ui_list(app->ui, area, "Level sets", &library->sets, rows) || entered;
}

static void frame(App *app, void *state) {
    Library *library = state;
    Rect page = app_page(app, "Copy a level");
    Rect sets = canvas_is_upright(app->canvas) ? cut_top(&page, page.h * 0.4f, UI_GAP)
                                               : cut_left(&page, page.w * 0.36f, UI_GAP);
    if (sets_frame(app, library, sets)) {
        ui_focus_next(app->ui);
    }
    const LevelSet *set =
        library->match_count > 0 ? library->matches[library->sets.selected] : NULL;
    if (set != library->shown) {
        library->shown = set;
        library->levels = (List){0};
    }
    ListRows rows = {set ? set->level_count : 0, LEVEL_ROW_HEIGHT, draw_level, set, "", false};
    if (ui_list(app->ui, page, "Levels", &library->levels, rows)) {
        Level level;
        level_set_get(set, library->levels.selected, &level);
        editor_add_copy(app, library->editor, &level);
        library->editor->focuses_grid = true;
        app_pop(app);
    }
}

const Screen LIBRARY_SCREEN = {
    .title = "Copy a level",
    .state_size = sizeof(Library),
    .enter = enter,
    .frame = frame,
    .leave = leave,
    .open_file = editor_open_and_return,
};
