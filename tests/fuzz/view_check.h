// What the code that draws a view relies on, whatever the server said.
#pragma once

#include "client/view/view.h"
#include "tests/fuzz/script.h"

static inline bool is_seat(int seat) {
    return seat >= NO_SEAT && seat < SCENE_PLAYERS;
}

// Accepts NULL.
static inline void check_view(const View *view) {
    if (view == NULL) {
        return;
    }
    REQUIRE(scene_is_valid(&view->scene));
    REQUIRE(is_seat(view->seat) && view->tick_rate > 0);
    REQUIRE(view->cue_count >= 0 && view->cue_count <= MAX_CUES);
    for (int i = 0; i < view->cue_count; i++) {
        REQUIRE(is_seat(view->cues[i].seat));
    }
}
