#include "server/match/simulation.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/snapshot/input_run.h"
#include "protocol/snapshot/snapshot.h"
#include "server/match/prefetch.h"

enum {
    NO_INPUT = -1
};

struct Match {
    World world;
    Trail trail;
    Tick oldest_base; // the oldest that any viewer of the last snapshot may still refer to
    History sent;     // last: see match_create
};

static void record_inputs(Match *match, const Inputs *inputs) {
    const Scene *scene = &match->world.scene;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        match->trail.applied[trail_slot(scene->tick)][seat] =
            (Input){scene->players[seat].x, inputs->seats[seat].buttons};
    }
}

Match *match_create(const WorldConfig *config) {
    Match *match = malloc(sizeof *match);
    if (match) {
        // The history's slots are most of a match, and cost no memory until they are written.
        memset(match, 0, offsetof(Match, sent.worlds));
        world_init(&match->world, config);
        record_inputs(match, &(Inputs){0}); // a paused match may be shown before its first step
    }
    return match;
}

void match_destroy(Match *match) {
    free(match);
}

const World *match_world(const Match *match) {
    return &match->world;
}

StreamInfo match_open_stream(const Match *match, Viewer *viewer, int seat, int rules_version) {
    *viewer = (Viewer){
        .number = (viewer->number + 1) % STREAM_NUMBERS,
        .seat = seat,
        .wants_rules = seat != NO_SEAT && rules_version == RULES_VERSION,
        .sent = match->world.scene.tick,
        .acknowledged = NO_SNAPSHOT,
        .input.newest = NO_INPUT,
    };
    return (StreamInfo){
        .number = viewer->number,
        .seat = seat,
        .rules_version = RULES_VERSION,
        .tick_rate = TICK_RATE,
        .tick = match->world.scene.tick,
        .field = match->world.scene.field,
    };
}

// A tick's input is taken once and never changed. One that comes late still says where the paddle
// should head from now on.
static void queue_input(InputQueue *queue, const InputRun *run, Tick now) {
    if (run->count == 0 || run->tick <= queue->newest || run->tick - now >= INPUT_QUEUE_TICKS) {
        return;
    }
    for (Tick tick = run->tick; tick == run->tick || (tick > queue->newest && tick > now); tick--) {
        queue->pending[tick % INPUT_QUEUE_TICKS] = input_run_at(run, run->tick - tick);
    }
    queue->newest = run->tick;
}

bool viewer_receive_input(Viewer *viewer, Reader *fields) {
    Tick now = viewer->sent;
    InputRun run;
    if (!input_run_read(fields, now, &run)) {
        return false;
    }
    if (run.stream != viewer->number) {
        return true;
    }
    if (run.acknowledged == NO_SNAPSHOT ||
        (run.acknowledged > viewer->acknowledged && run.acknowledged <= now)) {
        viewer->acknowledged = run.acknowledged;
    }
    queue_input(&viewer->input, &run, now);
    return true;
}

bool viewer_has_input(const Viewer *viewer) {
    return viewer->input.newest != NO_INPUT;
}

Input match_viewer_input(const Match *match, const Viewer *viewer) {
    const InputQueue *queue = &viewer->input;
    Tick coming = match->world.scene.tick + 1;
    if (queue->newest == NO_INPUT) {
        return (Input){.target = match->world.scene.players[viewer->seat].x};
    }
    if (queue->newest < coming) {
        return (Input){.target = queue->pending[queue->newest % INPUT_QUEUE_TICKS].target};
    }
    return queue->pending[coming % INPUT_QUEUE_TICKS];
}

void match_prefetch(const Match *match) {
    prefetch(&match->world, offsetof(Scene, cells));
    prefetch(&match->world.rules.state, sizeof(RuleState));
}

bool match_step(Match *match, const Inputs *inputs, Events *events) {
    const Scene *scene = &match->world.scene;
    world_step(&match->world, inputs, events);
    record_inputs(match, inputs);
    if (scene->tick % SNAPSHOT_INTERVAL != 0) {
        return false;
    }
    history_add(&match->sent, &match->world, match->oldest_base);
    match->oldest_base = scene->tick;
    return true;
}

void match_write_snapshot(Match *match, Viewer *viewer, Writer *out) {
    Tick now = match->world.scene.tick;
    viewer->sent = now;
    int age = now - viewer->acknowledged;
    const World *base =
        age > 0 && age <= MAX_BASE_AGE ? history_at(&match->sent, viewer->acknowledged) : NULL;
    if (viewer->acknowledged < match->oldest_base) {
        match->oldest_base = viewer->acknowledged;
    }
    int lead = viewer->input.newest == NO_INPUT ? MIN_LEAD : viewer->input.newest - now;
    snapshot_write(out, viewer->number, lead, base, &match->world, &match->trail,
                   viewer->wants_rules);
}
