#include "client/screens/open_file.h"

#include "client/screens/own_set_play.h"
#include "client/screens/screens.h"
#include "common/base/text.h"
#include "protocol/replay/replay.h"

enum {
    PEEK_SIZE = 256,
};

FileKind file_kind(const char *path) {
    uint8_t bytes[PEEK_SIZE];
    char text[PEEK_SIZE];
    text_clean(text, sizeof text, bytes, platform_peek(path, bytes, sizeof bytes));
    return text_contains(text, REPLAY_MAGIC)                               ? FILE_REPLAY
           : text_contains(text, "Level") || text_contains(text, "Bricks") ? FILE_LEVEL_SET
                                                                           : FILE_UNKNOWN;
}

static void open_replay(App *app, const char *path) {
    if (app->session) {
        ui_toast(app->ui, TONE_BAD, "Leave the game before you open a replay.");
        return;
    }
    if (app_screen(app) != &REPLAYS_SCREEN) {
        app_pop_to(app, &HOME_SCREEN);
    }
    app_push(app, &REPLAY_SCREEN, path);
}

static void open_set(App *app, OwnSet *set) {
    if (can_play_own_set(app, PLAY_ALONE)) {
        play_own_set(app, set, PLAY_ALONE, 0);
    } else if (can_play_own_set(app, PLAY_IN_THIS_ROOM) &&
               session_state(app->session)->room.stage != ROOM_PLAYING) {
        play_own_set(app, set, PLAY_NEXT_IN_THIS_ROOM, 0);
    } else {
        ui_toast(app->ui, TONE_BAD, "Leave the game before you open a level set.");
    }
}

void open_file(App *app, const char *path) {
    char name[SET_NAME_SIZE];
    level_file_set_name(path, name);
    const FileAccess *files = app->services->files;
    if (files && files->kind_of(path) != PATH_FILE) {
        ui_toast(app->ui, TONE_BAD, "%s is not a file.", name);
        return;
    }
    if (app_offer_file(app, path)) {
        return;
    }
    FileKind kind = file_kind(path);
    if (kind == FILE_REPLAY || (kind == FILE_UNKNOWN && text_contains(name, ".replay"))) {
        open_replay(app, path);
        return;
    }
    OwnSet *set = kind == FILE_LEVEL_SET ? load_own_set(app, path) : NULL;
    if (set) {
        open_set(app, set);
    } else if (kind == FILE_UNKNOWN) {
        ui_toast(app->ui, TONE_BAD, "%s is not a replay or a level set.", name);
    }
    own_set_release(set);
}
