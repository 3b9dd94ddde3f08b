#include "client/netcode/timeline.h"

#include <assert.h>

static TickState *slot(Timeline *timeline, Tick tick) {
    return &timeline->states[tick % TIMELINE_TICKS];
}

const TickState *timeline_at(const Timeline *timeline, Tick tick) {
    tick = tick < timeline->first ? timeline->first : tick;
    tick = tick > timeline->last ? timeline->last : tick;
    return &timeline->states[tick % TIMELINE_TICKS];
}

void timeline_start(Timeline *timeline, SeatMask own_seats, const World *world) {
    assert(own_seats < seat_mask(MAX_SEATS));
    Tick tick = world->scene.tick;
    timeline->own_seats = own_seats;
    timeline->first = timeline->known = timeline->last = tick;
    timeline->looked_ahead = false;
    slot(timeline, tick)->world = *world;
    slot(timeline, tick)->events.count = 0;
}

static Inputs nobody_moves(const World *world) {
    Inputs inputs = {.occupied = world_occupied(world)};
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        inputs.seats[seat].target = world->scene.players[seat].x;
    }
    return inputs;
}

static void extend(Timeline *timeline, const Inputs *inputs) {
    TickState *next = slot(timeline, timeline->last + 1);
    next->world = slot(timeline, timeline->last)->world;
    world_step(&next->world, inputs, &next->events);
    timeline->last++;
    if (timeline->last - timeline->first >= TIMELINE_TICKS) {
        timeline->first++;
    }
}

void timeline_confirm(Timeline *timeline, const World *world, const InputHistory *inputs_applied) {
    Tick tick = world->scene.tick;
    assert(tick > timeline->known);
    if (tick - timeline->known > MAX_BASE_AGE || timeline->known < timeline->first) {
        timeline_start(timeline, timeline->own_seats, world);
        return;
    }
    timeline->last = timeline->known;
    while (timeline->last < tick) {
        Inputs inputs =
            input_history_inputs(inputs_applied, &slot(timeline, timeline->last)->world);
        extend(timeline, &inputs);
    }
    // The steps end on this very world, unless the server loaded a level or seated a player.
    slot(timeline, tick)->world = *world;
    timeline->known = tick;
    timeline->looked_ahead = false;
}

static bool is_crossing(const Event *event) {
    return (event->kind == EVENT_RETURN || event->kind == EVENT_BESIDE ||
            event->kind == EVENT_MISS) &&
           event->ball >= 0;
}

static void look_ahead(Timeline *timeline) {
    World world = slot(timeline, timeline->last)->world;
    Inputs inputs = nobody_moves(&world);
    Events events;
    int unknown = 0; // balls whose next crossing is still to be found
    for (int row = 0; row < SCENE_BALLS; row++) {
        timeline->beyond[row].id = 0;
        unknown += world.scene.balls[row].body.id != 0;
    }
    for (int step = 0; step < LOOK_AHEAD_TICKS && unknown > 0; step++) {
        world_step(&world, &inputs, &events);
        for (const Event *event = events.list; event < events.list + events.count; event++) {
            if (is_crossing(event) && timeline->beyond[event->ball].id == 0) {
                timeline->beyond[event->ball] = (Crossing){world.scene.balls[event->ball].body.id,
                                                           world.scene.tick, event->seat};
                unknown--;
            }
        }
    }
    timeline->looked_ahead = true;
}

void timeline_predict(Timeline *timeline, const InputLog logs[], Tick until) {
    while (timeline->last < until) {
        const World *world = &slot(timeline, timeline->last)->world;
        Inputs inputs = nobody_moves(world);
        for (int seat = 0; seat < MAX_SEATS; seat++) {
            if (seat_mask_has(timeline->own_seats, seat)) {
                assert(logs[seat].newest >= until);
                inputs.seats[seat] =
                    input_log_at(&logs[seat], timeline->last + 1, &world->scene.players[seat]);
            }
        }
        extend(timeline, &inputs);
    }
    if (!timeline->looked_ahead) {
        look_ahead(timeline);
    }
}

int32_t timeline_event_ball(const Timeline *timeline, Tick tick, const Event *event) {
    if (event->ball < 0) {
        return 0;
    }
    int32_t id = timeline_at(timeline, tick)->world.scene.balls[event->ball].body.id;
    return id ? id : timeline_at(timeline, tick - 1)->world.scene.balls[event->ball].body.id;
}

Crossing timeline_next_crossing(const Timeline *timeline, int32_t ball_id, Tick after) {
    for (Tick tick = after + 1; tick <= timeline->last; tick++) {
        const Events *events = &timeline_at(timeline, tick)->events;
        for (const Event *event = events->list; event < events->list + events->count; event++) {
            if (is_crossing(event) && timeline_event_ball(timeline, tick, event) == ball_id) {
                return (Crossing){ball_id, tick, event->seat};
            }
        }
    }
    for (int row = 0; row < SCENE_BALLS; row++) {
        if (timeline->beyond[row].id == ball_id && timeline->beyond[row].tick > after) {
            return timeline->beyond[row];
        }
    }
    return (Crossing){0};
}
