#include "server/lobby/match.h"

#include "common/ai/brain.h"
#include "protocol/snapshot/input_run.h"
#include "server/lobby/results.h"
#include "server/match/prefetch.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

// After a restart, those who are back wait this long for the others.
#define RETURN_WAIT MILLISECONDS(1500)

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
    bool waiting;     // restored, and not yet resumed
    Micros resume_at; // while waiting: NEVER until the first player is back
    Ranking ranking;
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

static Match *create_match(Server *server, const Room *room, const Level *level,
                           const Progress *progress) {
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
    config.progress = progress;
    return match_create(&config);
}

// NULL if memory is short.
static Run *create_run(Server *server, Room *room, const LevelSet *set, int first_level,
                       const Progress *progress) {
    Run *run = calloc(1, sizeof *run);
    if (!run) {
        return NULL;
    }
    run->room = room;
    run->set = set;
    level_set_get(run->set, first_level, &run->next_level);
    run->match = create_match(server, room, &run->next_level, progress);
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
        room->guests[i].activity = (Activity){0};
        room->guests[i].idle = false;
    }
    room_touch(server, room, NEWS_ALL);
}

static void enter_play(Server *server, Room *room) {
    enter_stage(server, room, ROOM_PLAYING);
    room->match_id = server_next_id(server);
    server->stats.matches++;
    server->stats.matches_started++;
}

static void start_clock(Server *server, Room *room) {
    if (!room->state.paused) {
        schedule_add(&server->schedule, &room->run->booking, room->run, server->now);
    }
    const ServerHooks *hooks = &server->config.hooks;
    if (hooks->match_began) {
        room->run->recording = hooks->match_began(hooks->context, &room->state);
    }
}

void run_start(Server *server, Room *room) {
    const LevelSet *set = choose_set(server->config.catalog, &room->state);
    room->run = create_run(server, room, set, choose_first_level(server, room), NULL);
    if (!room->run) {
        server_log(server, SERVER_LOG_WARNING, "memory", "no memory for another match");
        enter_stage(server, room, ROOM_WAITING);
        return;
    }
    RunId *id = &room->state.checkpoint.run;
    if (sodium_is_zero(id->bytes, sizeof id->bytes)) {
        entropy_fill(&server->entropy, id->bytes, sizeof id->bytes);
    }
    room->run->ranking.id = *id;
    enter_play(server, room);
    start_clock(server, room);
}

bool run_restore(Server *server, Room *room, const Progress *progress, const Ranking *ranking) {
    RoomState *state = &room->state;
    const LevelSet *set = catalog_find(server->config.catalog, state->settings.set);
    if (!set || (int32_t)set->mode != state->settings.mode || state->level >= set->level_count) {
        server_log(server, SERVER_LOG_WARNING, "restore",
                   "a match cannot go on, because level %d of %s has gone", state->level + 1,
                   state->settings.set);
        return false;
    }
    state->level_count = set->level_count;
    room->run = create_run(server, room, set, state->level, progress);
    if (!room->run) {
        return false;
    }
    room->run->ranking = *ranking;
    room->run->waiting = true;
    room->run->resume_at = NEVER;
    enter_play(server, room);
    return true;
}

bool run_is_waiting(const Room *room) {
    return room->run->waiting;
}

void run_resume_when_ready(Server *server, Room *room) {
    Run *run = room->run;
    int back = 0;
    for (int i = 0; i < room->guest_count; i++) {
        back += room->guests[i].seat != NO_SEAT && room->guests[i].session;
    }
    if (back == 0) {
        return;
    }
    run->resume_at = earlier_of(run->resume_at, server->now + RETURN_WAIT);
    if (back == room_seated_count(room) || server->now >= run->resume_at) {
        run->waiting = false;
        start_clock(server, room);
    }
}

Progress run_progress(const Room *room) {
    return world_progress(match_world(room->run->match));
}

const Ranking *run_ranking(const Room *room) {
    return &room->run->ranking;
}

void run_destroy(Server *server, Room *room) {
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
    server->stats.matches--;
}

static void end_run(Server *server, Room *room, RoomStage stage) {
    run_destroy(server, room);
    room->state.checkpoint = (Checkpoint){0};
    enter_stage(server, room, stage);
}

void run_abandon(Server *server, Room *room) {
    if (!room->decided) {
        results_save_unfinished(server, &room->state.settings, &room->run->ranking);
    }
    end_run(server, room, ROOM_WAITING);
}

void run_set_paused(Server *server, Room *room, bool paused) {
    if (paused) {
        schedule_remove(&room->run->booking);
    } else if (!room->run->waiting) {
        schedule_add(&server->schedule, &room->run->booking, room->run, server->now);
    }
    room->state.paused = paused;
    room_touch(server, room, NEWS_ROOM);
}

void run_open_stream(Server *server, const Room *room, Guest *guest) {
    Session *session = guest->session;
    activity_restart_stream(&guest->activity);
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

static bool is_live(const Scene *scene) {
    return scene->status.phase == PHASE_PLAY || scene->status.phase == PHASE_SUDDEN_DEATH;
}

// Friends in a private room can sort it out themselves, but strangers cannot.
static void review_idleness(Server *server, Room *room, Guest *guest) {
    bool is_public = !room->state.settings.is_private && !server->config.solo;
    bool idle = is_public && activity_is_idle(&guest->activity);
    if (idle == guest->idle) {
        return;
    }
    guest->idle = idle;
    room_touch(server, room, NEWS_ROOM);
    if (idle) {
        session_notify(server, guest->session, NOTICE_OTHER,
                       "A bot is playing for you. Move to take over.");
    }
}

// False if a bot must stand in.
static bool take_input(Server *server, Room *room, Guest *guest, Input *input) {
    if (!is_streaming(guest) || guest->session->silent) {
        return false;
    }
    const Viewer *viewer = &guest->session->viewer;
    const Scene *scene = &match_world(room->run->match)->scene;
    *input = match_viewer_input(room->run->match, viewer);
    if (is_live(scene)) {
        activity_pass_tick(&guest->activity);
    }
    if (viewer_has_input(viewer) && scene->players[guest->seat].present) {
        activity_note(&guest->activity, *input, &scene->players[guest->seat]);
    }
    review_idleness(server, room, guest);
    return !guest->idle;
}

static Inputs gather_inputs(Server *server, Room *room) {
    Run *run = room->run;
    const Scene *scene = &match_world(run->match)->scene;
    Inputs inputs = {.occupied = room_human_seats(room) | room->bot_seats};
    uint32_t for_bots = inputs.occupied;
    if (is_live(scene)) {
        ranking_count_tick(&run->ranking, scene);
    }
    for (int i = 0; i < room->guest_count; i++) {
        Guest *guest = &room->guests[i];
        if (guest->seat == NO_SEAT) {
            continue;
        }
        bool in_control = take_input(server, room, guest, &inputs.seats[guest->seat]);
        for_bots &= ~((uint32_t)in_control << guest->seat);
        const Player *player = &scene->players[guest->seat];
        if (is_live(scene) && player->present) {
            ranking_count_player(&run->ranking, &guest->person, player->side,
                                 guest->activity.has_moved,
                                 in_control && !activity_is_idle(&guest->activity));
        }
    }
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
        .run = room->run->ranking.id,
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

    Inputs inputs = gather_inputs(server, room);
    const Scene *scene = &match_world(run->match)->scene;
    Status before = scene->status;
    Events events;
    bool snapshot_due = match_step(run->match, &inputs, &events);
    ranking_follow_score(&run->ranking, scene);
    if (memcmp(&before, &scene->status, sizeof before) != 0) {
        state_note_change(&server->state);
    }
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
        results_decide(server, room, scene, &run->ranking);
    }
    if (room->decided && scene->tick >= run->over_at + CLOSING_TICKS) {
        server->stats.matches_finished++;
        end_run(server, room, ROOM_RESULTS);
    }
}
