#include "client/screens/hints.h"

#include "client/app/session.h"
#include "client/board/descriptions.h"
#include "client/ui/frame.h"

#include <stdio.h>

#define EXTRA_SECONDS 3.5f

enum {
    RETURNS_TO_LEARN = 3, // after which moving and serving are no longer shown
};

ControlNames control_names(const App *app) {
    const Binding *bindings = app->preferences.bindings.of;
    if (ui_uses_touch(app->ui)) {
        return (ControlNames){"Drag", "Tap", "Second finger", "Rescue button"};
    }
    ControlNames names = {.move = "Left stick"};
    if (ui_uses_gamepad(app->ui)) {
        SDL_strlcpy(names.serve, button_label(bindings[ACTION_SERVE].button), sizeof names.serve);
        SDL_strlcpy(names.rescue, button_label(bindings[ACTION_RESCUE].button),
                    sizeof names.rescue);
    } else {
        snprintf(names.move, sizeof names.move, "Mouse or %s ",
                 key_label(bindings[ACTION_LEFT].keys[0]));
        SDL_strlcat(names.move, key_label(bindings[ACTION_RIGHT].keys[0]), sizeof names.move);
        snprintf(names.serve, sizeof names.serve, "Click or %s",
                 key_label(bindings[ACTION_SERVE].keys[0]));
        snprintf(names.rescue, sizeof names.rescue, "Middle click or %s",
                 key_label(bindings[ACTION_RESCUE].keys[0]));
    }
    SDL_strlcpy(names.smash, names.serve, sizeof names.smash);
    return names;
}

static bool is_stood_in_for(const Session *session) {
    const MemberInfo *self = client_member(session_client(session));
    return self && self->kind == MEMBER_AWAY && self->seat != NO_SEAT;
}

void hints_start(App *app, Hints *hints) {
    experience_load(&app->store, &hints->experience);
}

void hints_save(App *app, Hints *hints) {
    if (hints->unsaved) {
        experience_save(&app->store, &hints->experience);
        hints->unsaved = false;
    }
}

static void learn(Hints *hints, bool *known) {
    hints->unsaved |= !*known;
    *known = true;
}

static void take_cue(Hints *hints, const Cue *cue) {
    Experience *experience = &hints->experience;
    if (cue->kind == CUE_SMASH) {
        learn(hints, &experience->smashed);
    } else if (cue->kind == CUE_RESCUE) {
        learn(hints, &experience->rescued);
    } else if (cue->kind == CUE_CATCH && extra_description(cue->code)[0] &&
               !experience->caught[cue->code] && hints->extra_seconds < EXTRA_SECONDS / 2) {
        learn(hints, &experience->caught[cue->code]);
        hints->new_extra = cue->code;
        hints->extra_seconds = EXTRA_SECONDS;
    }
}

void hints_follow(App *app, Hints *hints, const View *view) {
    hints->extra_seconds = fmaxf(hints->extra_seconds - app->seconds, 0);
    if (view->seat == NO_SEAT || is_stood_in_for(app->session)) {
        return;
    }
    for (const Cue *cue = view->cues; cue < view->cues + view->cue_count; cue++) {
        if (view_owns(view, cue->seat)) {
            take_cue(hints, cue);
        }
    }
    if (!app->preferences.knows_controls &&
        view->scene.players[view->seat].returns >= RETURNS_TO_LEARN) {
        app->preferences.knows_controls = true;
        app_save_preferences(app);
    }
    const MatchStatus *status = &view->scene.status;
    // Writing a file could cost a frame, so it waits until no ball is in play.
    if (status->phase == PHASE_COUNTDOWN || status->phase == PHASE_OVER) {
        hints_save(app, hints);
    }
}

void hints_show(const App *app, Hints *hints, const View *view, BoardInfo *info) {
    info->stood_in_for = couch_count(&app->couch) == 1 && is_stood_in_for(app->session);
    if (view->seat == NO_SEAT) {
        return;
    }
    info->new_extra = hints->extra_seconds > 0 ? hints->new_extra : EXTRA_NONE;
    if (couch_count(&app->couch) > 1) {
        return; // each has other controls
    }
    hints->names = control_names(app);
    if (!app->preferences.knows_controls) {
        info->move_hint = hints->names.move;
        info->serve_hint = hints->names.serve;
    }
    info->smash_hint = hints->experience.smashed ? NULL : hints->names.smash;
    info->rescue_hint =
        hints->experience.rescued || ui_uses_touch(app->ui) ? NULL : hints->names.rescue;
}
