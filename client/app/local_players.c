#include "client/app/local_players.h"

#include "client/ui/frame.h"
#include "common/base/text.h"
#include "protocol/messages/names.h"

#include <string.h>

const char *local_player_name(const App *app, int player) {
    return player == 0 ? app_player_name(app) : app->couch.players[player].name;
}

static char *kept_name(App *app, int player) {
    return player == 0 ? app->preferences.name : app->couch.players[player].name;
}

static bool is_name_taken(const App *app, const char *name) {
    for (int player = 0; player < MAX_LOCAL_PLAYERS; player++) {
        if (strcmp(local_player_name(app, player), name) == 0) {
            return true;
        }
    }
    return false;
}

// A player keeps their name when they are renumbered, so the newcomer's own may be taken.
static void give_name(App *app, int player) {
    char name[NAME_SIZE];
    for (int i = 0; i == 0 || (i < MAX_LOCAL_PLAYERS && is_name_taken(app, name)); i++) {
        name_generate(&app->keys.public_key, (player + i) % MAX_LOCAL_PLAYERS, name);
    }
    SDL_strlcpy(kept_name(app, player), name, NAME_SIZE);
}

void local_players_create(App *app) {
    app->couch = couch_start(app->launch.players);
    for (int player = 1; player < app->launch.players; player++) {
        give_name(app, player);
    }
}

void local_player_rename(App *app, int player, const char *name) {
    char *kept = kept_name(app, player);
    text_copy(kept, NAME_SIZE, name);
    if (player == 0) {
        app->launch.name[0] = '\0';
    }
    if (!kept[0]) {
        give_name(app, player);
    }
    if (player == 0) {
        app_save_preferences(app);
    }
}

bool local_player_join(App *app, InputDevice device) {
    int player = couch_join(&app->couch, device);
    if (player == NO_PLAYER) {
        return false;
    }
    if (!local_player_name(app, player)[0]) {
        give_name(app, player);
    }
    if (app_screen(app)->joining != JOINING_OPEN) {
        ui_toast(app->ui, TONE_GOOD, "%s joined", local_player_name(app, player));
    }
    return true;
}

static bool asks_to_join(const App *app, const SDL_Event *event) {
    Joining joining = app_screen(app)->joining;
    if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        return joining == JOINING_OPEN ||
               (joining == JOINING_BY_GAMEPAD &&
                event->cbutton.button == app->preferences.bindings.of[ACTION_REMATCH].button);
    }
    if (event->type != SDL_KEYDOWN || joining != JOINING_OPEN || ui_is_typing(app->ui)) {
        return false;
    }
    return event->key.keysym.scancode == SDL_SCANCODE_W ||
           event->key.keysym.scancode == SDL_SCANCODE_UP;
}

static bool works_paddle(const App *app, int player, const SDL_Event *event) {
    Bindings bindings = couch_bindings(&app->couch, player, &app->preferences.bindings);
    for (InputAction action = ACTION_LEFT; action <= ACTION_RESCUE; action++) {
        const Binding *binding = &bindings.of[action];
        if ((event->type == SDL_KEYDOWN && binding_has_key(binding, event->key.keysym.scancode)) ||
            (event->type == SDL_CONTROLLERBUTTONDOWN && event->cbutton.button == binding->button)) {
            return true;
        }
    }
    return event->type == SDL_CONTROLLERAXISMOTION &&
           abs(event->caxis.value) > SDL_JOYSTICK_AXIS_MAX / 2;
}

static bool is_left_button(const SDL_Event *event) {
    return (event->type == SDL_MOUSEBUTTONDOWN || event->type == SDL_MOUSEBUTTONUP) &&
           event->button.button == SDL_BUTTON_LEFT;
}

void local_players_event(App *app, const SDL_Event *event, bool widgets_listen) {
    InputDevice device = event_device(event);
    if (asks_to_join(app, event) && local_player_join(app, device)) {
        return;
    }
    int player = couch_steerer(&app->couch, device);
    bool steers = player != NO_PLAYER && app->steering[player].active;
    // The widgets take one press in a frame, so several players' presses would wait in line.
    bool for_paddle = steers && couch_count(&app->couch) > 1 && works_paddle(app, player, event);
    couch_event(&app->couch, event);
    if (widgets_listen && !for_paddle) {
        ui_event(app->ui, app->now, event);
    }
    if (steers && (event->type != SDL_KEYDOWN || !ui_is_typing(app->ui)) &&
        !ui_claims_event(app->ui, event)) {
        steering_event(&app->steering[player], event);
    }
    if (steers && is_left_button(event)) {
        ui_hurry(app->ui); // or the paddle's movement would queue behind each serve
    }
}

void local_players_tell_client(App *app, Client *client) {
    for (int player = 0; player < MAX_LOCAL_PLAYERS; player++) {
        const CouchPlayer *wanted = &app->couch.players[player];
        const LocalPlayer *told = &client_state(client)->players.list[player];
        const char *name = local_player_name(app, player);
        if (!wanted->present) {
            client_remove_player(client, player);
        } else if (!told->present) {
            client_add_player(client, name); // it too takes the lowest free number
        } else if (strcmp(told->name, name) != 0 && !ui_is_typing(app->ui)) {
            client_rename_player(client, player, name);
        }
        if (!wanted->unplugged) {
            client_set_bot_plays(client, player, false);
        }
    }
}
