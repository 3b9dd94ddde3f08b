#include "server/core/run.h"

#include "common/game/brain.h"
#include "protocol/input_run.h"
#include "server/core/prefetch.h"
#include "server/core/results.h"

#include <stdlib.h>
#include <string.h>

enum {
    // A finished match runs on for this long, so that every screen gets to show how it ended.
    CLOSING_TICKS = TICK_RATE * 3 / 2,
};

struct Run {
    Booking booking;
    Room *room;
    Match *match;
    void *recording;
    bool has_next_level;
    Level next_level;
    Catalog *catalog; // keeps `set` alive when the server reloads its levels
    const LevelSet *set;
    Brain brains[MAX_SEATS];
    Tick over_at;
};

// Names the level that `next_level` held, and fetches the one after it.
static void begin_level(Run *run, RoomState *state, int index) {
    state->level = index;
    memcpy(state->level_title, run->next_level.title, sizeof state->level_title);
    memcpy(state->level_author, run->next_level.author, sizeof state->level_author);
    run->has_next_level = state->settings.mode == MODE_COOP && index + 1 < state->level_count;
    if (run->has_next_level) {
        level_set_get(run->set, index + 1, &run->next_level);
    }
}

// A set that has gone since the room chose it gives way to the built-in one.
static const LevelSet *choose_set(const Catalog *catalog, RoomState *state) {
    const LevelSet *set = catalog_find(catalog, state->settings.set);
    if (!set || (int32_t)set->mode != state->settings.mode) {
        set = catalog_default(catalog, state->settings.mode);
        memcpy(state->settings.set, set->name, sizeof state->settings.set);
    }
    state->level_count = set->level_count;
    return set;
}

static int choose_first_level(Server *server, Room *room) {
    RoomState *state = &room->state;
    if (state->settings.mode == MODE_DUEL) {
        bool is_rematch = state->stage == ROOM_RESULTS;
        uint32_t arena = is_rematch ? (uint32_t)state->level + 1 : entropy_u32(&server->entropy);
        return (int)(arena % (uint32_t)state->level_count);
    }
    if (state->checkpoint.level >= state->level_count) {
        state->checkpoint = (Checkpoint){0};
    }
    return state->checkpoint.level;
}

static Match *create_match(Server *server, const Room *room, const Level *level) {
    const RoomState *state = &room->state;
    WorldConfig config = world_config_default(state->settings.mode);
    config.difficulty = state->settings.difficulty;
    config.paddle_rule = room->paddle_rule;
    config.seed = entropy_u32(&server->entropy);
    config.occupied = room_human_seats(room) | room->bot_seats;
    config.level = level;
    config.levels_played = state->checkpoint.level;
    config.lives = state->checkpoint.lives;
    config.score = state->checkpoint.score;
    return match_create(&config);
}

// NULL if memory is short.
static Run *create_run(Server *server, Room *room) {
    Run *run = calloc(1, sizeof *run);
    if (!run) {
        return NULL;
    }
    run->room = room;
    run->set = choose_set(server->config.catalog, &room->state);
    int first_level = choose_first_level(server, room);
    level_set_get(run->set, first_level, &run->next_level);
    run->match = create_match(server, room, &run->next_level);
    if (!run->match) {
        free(run);
        return NULL;
    }
    run->catalog = catalog_retain(server->config.catalog);
    begin_level(run, &room->state, first_level);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        brain_init(&run->brains[seat], room->state.settings.bot_strength,
                   entropy_u32(&server->entropy));
    }
    return run;
}

static void enter_stage(Server *server, Room *room, RoomStage stage) {
    room->state.stage = stage;
    room->state.paused = false;
    room->decided = false;
    for (int i = 0; i < room->guest_count; i++) {
        room->guests[i].ready = false;
        room->guests[i].ticks_played = 0;
    }
    room_touch(server, room, NEWS_ALL);
}

void run_start(Server *server, Room *room) {
    room->run = create_run(server, room);
    if (!room->run) {
        server_log(server, SERVER_LOG_WARNING, "memory", "no memory for another match");
        enter_stage(server, room, ROOM_WAITING);
        return;
    }
    enter_stage(server, room, ROOM_PLAYING);
    room->match_id = server_next_id(server);
    schedule_add(&server->schedule, &room->run->booking, room->run, server->now);
    server->stats.matches++;
    server->stats.matches_started++;
    const ServerHooks *hooks = &server->config.hooks;
    if (hooks->match_began) {
        room->run->recording = hooks->match_began(hooks->context, &room->state);
    }
}

static void end_run(Server *server, Room *room, RoomStage stage) {
    Run *run = room->run;
    const ServerHooks *hooks = &server->config.hooks;
    if (run->recording && hooks->match_ended) {
        hooks->match_ended(hooks->context, run->recording);
    }
    schedule_remove(&run->booking);
    match_destroy(run->match);
    catalog_release(run->catalog);
    free(run);
    room->run = NULL;
    room->state.checkpoint = (Checkpoint){0};
    server->stats.matches--;
    enter_stage(server, room, stage);
}

void run_abandon(Server *server, Room *room) {
    end_run(server, room, ROOM_WAITING);
}

void run_set_paused(Server *server, Room *room, bool paused) {
    if (paused) {
        schedule_remove(&room->run->booking);
    } else {
        schedule_add(&server->schedule, &room->run->booking, room->run, server->now);
    }
    room->state.paused = paused;
    room_touch(server, room, NEWS_ROOM);
}

void run_open_stream(Server *server, const Room *room, const Guest *guest) {
    Session *session = guest->session;
    StreamStart start = {
        .info = match_open_stream(room->run->match, &session->viewer, guest->seat,
                                  session->rules_version),
        .match = room->match_id,
    };
    session_send(server, session, MESSAGE_STREAM, &start);
}

static bool is_streaming(const Guest *guest) {
    return guest->session && !(guest->news & NEWS_STREAM);
}

static Inputs gather_inputs(Room *room) {
    Run *run = room->run;
    Inputs inputs = {.occupied = room_human_seats(room) | room->bot_seats};
    uint32_t for_bots = inputs.occupied;
    for (int i = 0; i < room->guest_count; i++) {
        Guest *guest = &room->guests[i];
        if (guest->seat != NO_SEAT && is_streaming(guest) && !guest_is_away(guest)) {
            inputs.seats[guest->seat] = match_viewer_input(run->match, &guest->session->viewer);
            for_bots &= ~(1U << guest->seat);
            guest->ticks_played++;
        }
    }
    const Scene *scene = &match_world(run->match)->scene;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (for_bots >> seat & 1) {
            inputs.seats[seat] = brain_think(&run->brains[seat], scene, seat);
        }
    }
    inputs.next_level = run->has_next_level ? &run->next_level : NULL;
    inputs.last_level = !inputs.next_level;
    return inputs;
}

static void send_snapshot(Server *server, Match *match, Session *session) {
    Writer writer = writer_make(server->outgoing, MAX_SNAPSHOT_SIZE);
    match_write_snapshot(match, &session->viewer, &writer);
    if (!writer.overflowed &&
        gateway_send(server->gateway, session->peer, writer.bytes, writer.size)) {
        server->stats.snapshots++;
    }
}

void run_show_paused(Server *server, const Room *room) {
    const Guest *guest = &room->guests[0];
    if (is_streaming(guest) && guest->session->viewer.acknowledged == NO_SNAPSHOT) {
        send_snapshot(server, room->run->match, guest->session);
    }
}

static void publish_scene(Server *server, Room *room) {
    Run *run = room->run;
    for (int i = 0; i < room->guest_count; i++) {
        if (is_streaming(&room->guests[i])) {
            send_snapshot(server, run->match, room->guests[i].session);
        }
    }
    const ServerHooks *hooks = &server->config.hooks;
    if (run->recording && hooks->match_scene) {
        hooks->match_scene(hooks->context, run->recording, &room->state,
                           &match_world(run->match)->scene);
    }
}

static void on_next_level(Server *server, Room *room, const Scene *scene) {
    begin_level(room->run, &room->state, room->state.level + 1);
    // Only a lone player can resume a run, so the first guest's score is the one to keep.
    int seat = room->guests[0].seat;
    int32_t score = seat == NO_SEAT ? 0 : scene->players[seat].score;
    room->state.checkpoint = (Checkpoint){
        .level = room->state.level,
        .lives = fixed_clamp(scene->status.lives, 0, MAX_SAVED_LIVES),
        .score = fixed_clamp(score, 0, MAX_SAVED_SCORE),
    };
    room_touch(server, room, NEWS_ROOM);
}

static const Run *run_after(const Run *run) {
    return run && run->booking.next ? run->booking.next->owner : NULL;
}

// Hundreds of matches outgrow the cache, and a tick then mostly waits for memory. So each tick
// fetches for the three that follow it: the further off, the earlier a link in the chain of
// pointers.
static void prefetch_ahead(const Run *run) {
    const Run *first = run_after(run);
    const Run *second = run_after(first);
    if (second) {
        prefetch(second->booking.next, offsetof(Run, next_level));
        prefetch(&second->room->run, offsetof(Room, guests[2]) - offsetof(Room, run));
    }
    if (first) {
        for (int i = 0; i < first->room->guest_count; i++) {
            prefetch(first->room->guests[i].session, offsetof(Session, buckets));
        }
        match_prefetch(first->match);
    }
}

void run_tick(void *context, void *owner, Micros lateness) {
    Server *server = context;
    Run *run = owner;
    Room *room = run->room;
    prefetch_ahead(run);
    const ServerHooks *hooks = &server->config.hooks;
    if (hooks->tick_ran) {
        hooks->tick_ran(hooks->context, lateness);
    }

    Inputs inputs = gather_inputs(room);
    Events events;
    bool snapshot_due = match_step(run->match, &inputs, &events);
    const Scene *scene = &match_world(run->match)->scene;
    for (int i = 0; i < events.count; i++) {
        if (events.list[i].kind == EVENT_LEVEL) {
            on_next_level(server, room, scene);
        }
    }
    if (snapshot_due) {
        publish_scene(server, room);
    }

    if (!room->decided && scene->status.phase == PHASE_OVER) {
        run->over_at = scene->tick;
        room->decided = true;
        results_decide(server, room, scene);
    }
    if (room->decided && scene->tick >= run->over_at + CLOSING_TICKS) {
        server->stats.matches_finished++;
        end_run(server, room, ROOM_RESULTS);
    }
}
