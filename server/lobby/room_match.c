#include "server/lobby/room_match.h"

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

struct Match {
    ScheduleEntry entry;
    Room *room;
    Simulation *simulation;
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
static void begin_level(Match *match, RoomState *state, int index) {
    state->level = index;
    memcpy(state->level_title, match->next_level.title, sizeof state->level_title);
    memcpy(state->level_author, match->next_level.author, sizeof state->level_author);
    match->has_next_level = state->settings.mode == MODE_COOP && index + 1 < state->level_count;
    if (match->has_next_level) {
        level_set_get(match->set, index + 1, &match->next_level);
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

static Simulation *create_simulation(Server *server, const Room *room, const Level *level,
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
    return simulation_create(&config);
}

// NULL if memory is short.
static Match *create_match(Server *server, Room *room, const LevelSet *set, int first_level,
                           const Progress *progress) {
    Match *match = calloc(1, sizeof *match);
    if (!match) {
        return NULL;
    }
    match->room = room;
    match->set = set;
    level_set_get(match->set, first_level, &match->next_level);
    match->simulation = create_simulation(server, room, &match->next_level, progress);
    if (!match->simulation) {
        free(match);
        return NULL;
    }
    match->catalog = catalog_retain(server->config.catalog);
    begin_level(match, &room->state, first_level);
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        brain_init(&match->brains[seat], room->state.settings.bot_strength,
                   entropy_u32(&server->entropy));
    }
    return match;
}

static void enter_stage(Server *server, Room *room, RoomStage stage) {
    room->state.stage = stage;
    room->state.paused = false;
    room->decided = false;
    for (int i = 0; i < room->occupant_count; i++) {
        room->occupants[i].ready = false;
        room->occupants[i].activity = (Activity){0};
        room->occupants[i].idle = false;
    }
    room_touch(server, room, UPDATE_ALL);
}

static void enter_play(Server *server, Room *room) {
    enter_stage(server, room, ROOM_PLAYING);
    room->match_id = server_next_id(server);
    server->match_count++;
    server->stats.matches_started++;
}

static void start_clock(Server *server, Room *room) {
    if (!room->state.paused) {
        schedule_add(&server->schedule, &room->match->entry, room->match, server->now);
    }
    const ServerHooks *hooks = &server->config.hooks;
    if (hooks->match_began) {
        room->match->recording = hooks->match_began(hooks->context, &room->state);
    }
}

void match_start(Server *server, Room *room) {
    const LevelSet *set = choose_set(server->config.catalog, &room->state);
    room->match = create_match(server, room, set, choose_first_level(server, room), NULL);
    if (!room->match) {
        server_log(server, SERVER_LOG_WARNING, "memory", "no memory for another match");
        enter_stage(server, room, ROOM_WAITING);
        return;
    }
    RunId *id = &room->state.checkpoint.run;
    if (sodium_is_zero(id->bytes, sizeof id->bytes)) {
        entropy_fill(&server->entropy, id->bytes, sizeof id->bytes);
    }
    room->match->ranking.id = *id;
    enter_play(server, room);
    start_clock(server, room);
}

bool match_restore(Server *server, Room *room, const Progress *progress, const Ranking *ranking) {
    RoomState *state = &room->state;
    const LevelSet *set = catalog_find(server->config.catalog, state->settings.set);
    if (!set || (int32_t)set->mode != state->settings.mode || state->level >= set->level_count) {
        server_log(server, SERVER_LOG_WARNING, "restore",
                   "a match cannot go on, because level %d of %s has gone", state->level + 1,
                   state->settings.set);
        return false;
    }
    state->level_count = set->level_count;
    room->match = create_match(server, room, set, state->level, progress);
    if (!room->match) {
        return false;
    }
    room->match->ranking = *ranking;
    room->match->waiting = true;
    room->match->resume_at = NEVER;
    enter_play(server, room);
    return true;
}

bool match_is_waiting(const Room *room) {
    return room->match->waiting;
}

void match_resume_when_ready(Server *server, Room *room) {
    Match *match = room->match;
    int back = 0;
    for (int i = 0; i < room->occupant_count; i++) {
        back += room->occupants[i].seat != NO_SEAT && room->occupants[i].user;
    }
    if (back == 0) {
        return;
    }
    match->resume_at = earlier_of(match->resume_at, server->now + RETURN_WAIT);
    if (back == room_seated_count(room) || server->now >= match->resume_at) {
        match->waiting = false;
        start_clock(server, room);
    }
}

Progress match_progress(const Room *room) {
    return world_progress(simulation_world(room->match->simulation));
}

const Ranking *match_ranking(const Room *room) {
    return &room->match->ranking;
}

void match_destroy(Server *server, Room *room) {
    Match *match = room->match;
    const ServerHooks *hooks = &server->config.hooks;
    if (match->recording && hooks->match_ended) {
        hooks->match_ended(hooks->context, match->recording);
    }
    schedule_remove(&match->entry);
    simulation_destroy(match->simulation);
    catalog_release(match->catalog);
    free(match);
    room->match = NULL;
    server->match_count--;
}

static void end_match(Server *server, Room *room, RoomStage stage) {
    match_destroy(server, room);
    room->state.checkpoint = (Checkpoint){0};
    enter_stage(server, room, stage);
}

void match_abandon(Server *server, Room *room) {
    if (!room->decided) {
        results_save_unfinished(server, &room->state.settings, &room->match->ranking);
    }
    end_match(server, room, ROOM_WAITING);
}

void match_set_paused(Server *server, Room *room, bool paused) {
    if (paused) {
        schedule_remove(&room->match->entry);
    } else if (!room->match->waiting) {
        schedule_add(&server->schedule, &room->match->entry, room->match, server->now);
    }
    room->state.paused = paused;
    room_touch(server, room, UPDATE_ROOM);
}

void match_open_stream(Server *server, const Room *room, Occupant *occupant) {
    User *user = occupant->user;
    activity_restart_stream(&occupant->activity);
    StreamStart start = {
        .info = simulation_open_stream(room->match->simulation, &user->stream, occupant->seat,
                                       user->rules_version),
        .match = room->match_id,
    };
    user_send(server, user, MESSAGE_STREAM, &start);
}

static bool is_streaming(const Occupant *occupant) {
    return occupant->user && !(occupant->updates & UPDATE_STREAM);
}

static bool is_live(const Scene *scene) {
    return scene->status.phase == PHASE_PLAY || scene->status.phase == PHASE_SUDDEN_DEATH;
}

// Friends in a private room can sort it out themselves, but strangers cannot.
static void review_idleness(Server *server, Room *room, Occupant *occupant) {
    bool is_public = !room->state.settings.is_private && !server->config.solo;
    bool idle = is_public && activity_is_idle(&occupant->activity);
    if (idle == occupant->idle) {
        return;
    }
    occupant->idle = idle;
    room_touch(server, room, UPDATE_ROOM);
    if (idle) {
        user_notify(server, occupant->user, NOTICE_OTHER,
                    "A bot is playing for you. Move to take over.");
    }
}

// False if a bot must stand in.
static bool take_input(Server *server, Room *room, Occupant *occupant, Input *input) {
    if (!is_streaming(occupant) || occupant->user->silent) {
        return false;
    }
    const PlayerStream *stream = &occupant->user->stream;
    const Scene *scene = &simulation_world(room->match->simulation)->scene;
    *input = simulation_input(room->match->simulation, stream);
    if (is_live(scene)) {
        activity_pass_tick(&occupant->activity);
    }
    if (player_stream_has_input(stream) && scene->players[occupant->seat].present) {
        activity_note(&occupant->activity, *input, &scene->players[occupant->seat]);
    }
    review_idleness(server, room, occupant);
    return !occupant->idle;
}

static Inputs gather_inputs(Server *server, Room *room) {
    Match *match = room->match;
    const Scene *scene = &simulation_world(match->simulation)->scene;
    Inputs inputs = {.occupied = room_human_seats(room) | room->bot_seats};
    uint32_t for_bots = inputs.occupied;
    if (is_live(scene)) {
        ranking_count_tick(&match->ranking, scene);
    }
    for (int i = 0; i < room->occupant_count; i++) {
        Occupant *occupant = &room->occupants[i];
        if (occupant->seat == NO_SEAT) {
            continue;
        }
        bool in_control = take_input(server, room, occupant, &inputs.seats[occupant->seat]);
        for_bots &= ~((uint32_t)in_control << occupant->seat);
        const Player *player = &scene->players[occupant->seat];
        if (is_live(scene) && player->present) {
            ranking_count_player(&match->ranking, &occupant->identity, player->side,
                                 occupant->activity.has_moved,
                                 in_control && !activity_is_idle(&occupant->activity));
        }
    }
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        if (for_bots >> seat & 1) {
            inputs.seats[seat] = brain_think(&match->brains[seat], scene, seat);
        }
    }
    inputs.next_level = match->has_next_level ? &match->next_level : NULL;
    inputs.last_level = !inputs.next_level;
    return inputs;
}

static void send_snapshot(Server *server, Simulation *simulation, User *user) {
    Writer writer = writer_make(server->outgoing, MAX_SNAPSHOT_SIZE);
    simulation_write_snapshot(simulation, &user->stream, &writer);
    if (!writer.overflowed &&
        gateway_send(server->gateway, user->peer, writer.bytes, writer.size)) {
        server->stats.snapshots++;
    }
}

void match_show_paused(Server *server, const Room *room) {
    const Occupant *occupant = &room->occupants[0];
    if (is_streaming(occupant) && occupant->user->stream.acknowledged == NO_SNAPSHOT) {
        send_snapshot(server, room->match->simulation, occupant->user);
    }
}

static void publish_scene(Server *server, Room *room) {
    Match *match = room->match;
    for (int i = 0; i < room->occupant_count; i++) {
        if (is_streaming(&room->occupants[i])) {
            send_snapshot(server, match->simulation, room->occupants[i].user);
        }
    }
    const ServerHooks *hooks = &server->config.hooks;
    if (match->recording && hooks->match_scene) {
        hooks->match_scene(hooks->context, match->recording, &room->state,
                           &simulation_world(match->simulation)->scene);
    }
}

static void on_next_level(Server *server, Room *room, const Scene *scene) {
    begin_level(room->match, &room->state, room->state.level + 1);
    // Only a lone player can resume a run, so the first occupant's score is the one to keep.
    int seat = room->occupants[0].seat;
    int32_t score = seat == NO_SEAT ? 0 : scene->players[seat].score;
    room->state.checkpoint = (Checkpoint){
        .level = room->state.level,
        .lives = fixed_clamp(scene->status.lives, 0, MAX_SAVED_LIVES),
        .score = fixed_clamp(score, 0, MAX_SAVED_SCORE),
        .run = room->match->ranking.id,
    };
    room_touch(server, room, UPDATE_ROOM);
}

static const Match *match_after(const Match *match) {
    return match && match->entry.next ? match->entry.next->owner : NULL;
}

// Hundreds of matches outgrow the cache, and a tick then mostly waits for memory. So each tick
// fetches for the three that follow it: the further off, the earlier a link in the chain of
// pointers.
static void prefetch_ahead(const Match *match) {
    const Match *first = match_after(match);
    const Match *second = match_after(first);
    if (second) {
        prefetch(second->entry.next, offsetof(Match, next_level));
        prefetch(&second->room->match, offsetof(Room, occupants[2]) - offsetof(Room, match));
    }
    if (first) {
        for (int i = 0; i < first->room->occupant_count; i++) {
            prefetch(first->room->occupants[i].user, offsetof(User, buckets));
        }
        simulation_prefetch(first->simulation);
    }
}

void match_tick(void *context, void *owner, Micros lateness) {
    Server *server = context;
    Match *match = owner;
    Room *room = match->room;
    prefetch_ahead(match);
    const ServerHooks *hooks = &server->config.hooks;
    if (hooks->tick_ran) {
        hooks->tick_ran(hooks->context, lateness);
    }

    Inputs inputs = gather_inputs(server, room);
    const Scene *scene = &simulation_world(match->simulation)->scene;
    MatchStatus before = scene->status;
    Events events;
    bool snapshot_due = simulation_step(match->simulation, &inputs, &events);
    ranking_follow_score(&match->ranking, scene);
    if (memcmp(&before, &scene->status, sizeof before) != 0) {
        state_note_change(&server->saver);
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
        match->over_at = scene->tick;
        room->decided = true;
        results_decide(server, room, scene, &match->ranking);
    }
    if (room->decided && scene->tick >= match->over_at + CLOSING_TICKS) {
        server->stats.matches_finished++;
        end_match(server, room, ROOM_RESULTS);
    }
}
