#include "server/lobby/room_match.h"

#include "common/game/modes.h"
#include "common/levels/short_run.h"
#include "server/lobby/lockstep.h"
#include "server/lobby/results.h"
#include "server/lobby/room_party.h"
#include "server/lobby/room_stream.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

// After a restart, those who are back wait this long for the others.
#define RETURN_WAIT MILLISECONDS(1500)

enum {
    RESUME_SECONDS = 3,
};

// With a seed, a room's chances depend only on that and on how many matches the room has begun.
static Entropy draw_entropy(Server *server, const Room *room) {
    uint8_t seed[SEED_SIZE] = {0};
    if (server->config.test.has_seed) {
        for (int i = 0; i < 4; i++) {
            seed[i] = (uint8_t)((uint32_t)server->config.test.seed >> 8 * i);
            seed[4 + i] = (uint8_t)(room->matches_begun >> 8 * i);
        }
    } else {
        entropy_fill(&server->entropy, seed, sizeof seed);
    }
    return entropy_make(seed);
}

static uint32_t draw_number(Server *server, const Room *room) {
    Entropy entropy = draw_entropy(server, room);
    return entropy_u32(&entropy);
}

// With a reference for the caller. NULL if memory is short.
static LevelSet *make_short_set(uint32_t seed) {
    LevelSet set;
    return short_run_set(seed, &set) ? level_set_share(&set) : NULL;
}

static void show_titles(Room *room, const Level *level) {
    memcpy(room->state.level_title, level->title, sizeof level->title);
    memcpy(room->state.level_author, level->author, sizeof level->author);
}

void room_match_show_next(Server *server, Room *room) {
    RoomState *state = &room->state;
    const LevelSet *set = room_set_levels(server, room);
    Level level = {0};
    if (set) {
        if (state->settings.first_level > set->level_count) { // the set has become shorter
            state->settings.first_level = state->level = 0;
        }
        state->level %= set->level_count;
        level_set_get(set, state->level, &level);
    }
    if (state->settings.run_kind == RUN_DAILY) {
        state->settings.day = server_day(server);
    }
    state->level_count = set                                   ? set->level_count
                         : state->settings.run_kind != RUN_SET ? SHORT_RUN_LEVELS
                                                               : 0;
    show_titles(room, &level);
    room_touch(server, room, UPDATE_ROOM);
}

// `arena` is for a duel that leaves the choice to the server.
static void set_next_level(Server *server, Room *room, int arena) {
    const RoomSettings *settings = &room->state.settings;
    int usual = mode_info(settings->mode)->has_runs ? 0 : arena;
    room->state.level = settings->first_level ? settings->first_level - 1 : usual;
    room_match_show_next(server, room);
}

void room_match_choose_next(Server *server, Room *room) {
    const RoomSettings *settings = &room->state.settings;
    const LevelSet *set = room_set_levels(server, room);
    bool draws = set && !mode_info(settings->mode)->has_runs;
    set_next_level(server, room,
                   draws ? (int)(draw_number(server, room) % (uint32_t)set->level_count) : 0);
}

// A run's checkpoint names its level from the start, so that it can be resumed there.
static int choose_first_level(RoomState *state, const LevelSet *set) {
    if (!mode_info(state->settings.mode)->has_runs) {
        return state->level;
    }
    if (state->checkpoint.level >= set->level_count) {
        state->checkpoint = (Checkpoint){0};
    }
    state->checkpoint.level = fixed_max(state->checkpoint.level, state->level);
    return state->checkpoint.level;
}

static MatchConfig make_config(const Server *server, const Room *room, LevelSet *set, int level) {
    const RoomState *state = &room->state;
    MatchConfig config = {
        .world = world_config_default(state->settings.mode),
        .set = set,
        .level = level,
        .bot_strength = state->settings.bot_strength,
        // Friends in a private room can sort it out themselves, but strangers cannot.
        .replaces_idle_players = !state->settings.is_private && !server->config.solo,
        .ranking = ranking_resume(&state->checkpoint),
    };
    config.world.difficulty = state->settings.difficulty;
    config.world.paddle_rule = room_settings_rule(server, &state->settings);
    config.world.occupied = room_human_seats(room) | room->bot_seats;
    config.world.levels_played = state->checkpoint.level;
    config.world.lives = state->checkpoint.lives;
    config.world.score = state->checkpoint.score;
    config.world.others_score = state->checkpoint.others_score;
    config.world.short_run = state->settings.run_kind != RUN_SET;
    config.world.goals_to_win = state->settings.goals_to_win;
    config.world.duel_seconds = state->settings.duel_seconds;
    config.world.handicap = state->settings.handicap;
    return config;
}

static void show_level(Room *room) {
    Level level;
    room->state.level = match_level(room->match, &level);
    show_titles(room, &level);
}

static void enter_stage(Server *server, Room *room, RoomStage stage) {
    room->state.stage = stage;
    room->state.paused = room->paused = false;
    room->state.countdown = 0;
    for (int i = 0; i < room->occupant_count; i++) {
        room->occupants[i].ready = false;
        room->occupants[i].idle = false;
    }
    room_touch(server, room, UPDATE_RESULTS | UPDATE_ROOM | UPDATE_STREAM);
}

// `progress` is for a party that goes on after a restart.
static bool create_match(Server *server, Room *room, const MatchConfig *config,
                         const PartyProgress *progress) {
    assert(!room_is_playing(room));
    Entropy entropy = draw_entropy(server, room);
    if (config->set && room->party) {
        room_party_begin(server, room, config, progress, &entropy);
    } else if (config->set) {
        room->match = match_create(config, &entropy);
    }
    if (!config->set || !room_is_playing(room)) {
        server_log(server, SERVER_LOG_WARNING, "memory", "no memory for another match");
        enter_stage(server, room, ROOM_WAITING);
        return false;
    }
    room->match_id = server_next_id(server);
    room->matches_begun++;
    room->state.level_count = config->set->level_count;
    if (room->match) {
        room->state.checkpoint.run = match_ranking(room->match)->id;
        show_level(room);
    }
    enter_stage(server, room, ROOM_PLAYING);
    server->match_count++;
    server->matches_by_mode[room->state.settings.mode]++;
    server->stats.matches_started++;
    return true;
}

static void follow_pause(Server *server, Room *room) {
    room->state.paused = room->paused || room->state.countdown > 0;
    if (room->state.paused) {
        schedule_remove(&room->entry);
    } else if (!room->awaits_players) {
        schedule_add(&server->schedule, &room->entry, room, server->now);
    }
    room_touch(server, room, UPDATE_ROOM);
}

static void start_ticking(Server *server, Room *room) {
    follow_pause(server, room);
    const ServerHooks *hooks = &server->config.hooks;
    if (hooks->match_began) {
        room->recording = hooks->match_began(hooks->context, &room->state);
    }
}

// Its levels and its upgrades all follow from the seed.
static bool create_short_run(Server *server, Room *room, MatchConfig *config, uint32_t seed) {
    config->set = make_short_set(seed);
    config->world.seed = seed;
    bool created = create_match(server, room, config, NULL);
    if (config->set) {
        level_set_release(config->set);
    }
    return created;
}

static bool begin_short_run(Server *server, Room *room) {
    room_match_show_next(server, room); // the day may have changed
    const RoomSettings *settings = &room->state.settings;
    bool follows_date = settings->run_kind == RUN_DAILY && !server->config.test.has_seed;
    uint32_t seed = follows_date ? short_run_daily_seed(settings->day) : draw_number(server, room);
    MatchConfig config = make_config(server, room, NULL, 0);
    return create_short_run(server, room, &config, seed);
}

static bool begin_on_set(Server *server, Room *room) {
    LevelSet *set = room_set_levels(server, room);
    if (!set) {
        char text[CHAT_SIZE];
        snprintf(
            text, sizeof text,
            "This server no longer has the level set \"%s\". The room's owner can choose another.",
            room->state.settings.set);
        room_notify(server, room, NOTICE_BAD_SETTINGS, text);
        enter_stage(server, room, ROOM_WAITING);
        return false;
    }
    int level = choose_first_level(&room->state, set);
    MatchConfig config = make_config(server, room, set, level);
    return create_match(server, room, &config, NULL);
}

void room_match_start(Server *server, Room *room) {
    if ((room->state.settings.run_kind == RUN_SET ? begin_on_set : begin_short_run)(server, room)) {
        start_ticking(server, room);
    }
}

bool room_match_restore(Server *server, Room *room, int level, const Progress *progress,
                        const Ranking *ranking) {
    const RoomState *state = &room->state;
    LevelSet *set = room_set_levels(server, room);
    bool is_short = state->settings.run_kind != RUN_SET;
    if (is_short ? level >= SHORT_RUN_LEVELS : !set || level >= set->level_count) {
        server_log(server, SERVER_LOG_WARNING, "restore",
                   "a match cannot go on, because level %d of %s has gone", level + 1,
                   state->settings.set);
        return false;
    }
    MatchConfig config = make_config(server, room, set, level);
    config.world.progress = progress;
    config.ranking = *ranking;
    room->awaits_players = is_short
                               ? create_short_run(server, room, &config, (uint32_t)progress->seed)
                               : create_match(server, room, &config, NULL);
    room->resume_at = NEVER;
    return room->awaits_players;
}

bool room_match_restore_party(Server *server, Room *room, const PartyProgress *progress) {
    LevelSet *set = room_set_levels(server, room);
    MatchConfig config = make_config(server, room, set, room->state.level);
    room->awaits_players = set && create_match(server, room, &config, progress);
    room->resume_at = NEVER;
    return room->awaits_players;
}

void room_match_resume_when_ready(Server *server, Room *room) {
    assert(room->awaits_players);
    int back = 0;
    for (int i = 0; i < room->occupant_count; i++) {
        back += room->occupants[i].seat != NO_SEAT && room->occupants[i].user;
    }
    if (back == 0) {
        return;
    }
    room->resume_at = earlier_of(room->resume_at, server->now + RETURN_WAIT);
    if (back == room_seated_count(room) || server->now >= room->resume_at) {
        room->awaits_players = false;
        bool is_live = room->match && match_is_live(room->match);
        room->state.countdown = is_live && !room->paused ? RESUME_SECONDS : 0;
        room->countdown_ends = server->now + SECONDS(RESUME_SECONDS);
        start_ticking(server, room);
    }
}

void room_match_count_down(Server *server, Room *room) {
    Micros left = later_of(room->countdown_ends - server->now, 0);
    int seconds = (int)((left + SECONDS(1) - 1) / SECONDS(1));
    if (seconds != room->state.countdown) {
        room->state.countdown = seconds;
        follow_pause(server, room);
    }
}

void room_match_destroy(Server *server, Room *room) {
    const ServerHooks *hooks = &server->config.hooks;
    if (room->recording && hooks->match_ended) {
        hooks->match_ended(hooks->context, room->recording);
    }
    schedule_remove(&room->entry);
    if (room->party) {
        room_party_end(server, room);
    } else {
        match_destroy(room->match);
    }
    room->match = NULL;
    room->recording = NULL;
    room->awaits_players = false;
    server->match_count--;
    server->matches_by_mode[room->state.settings.mode]--;
}

static void end_match(Server *server, Room *room, RoomStage stage) {
    room_match_destroy(server, room);
    room->state.checkpoint = (Checkpoint){0};
    enter_stage(server, room, stage);
    set_next_level(server, room, room->state.level + 1);
}

void room_match_abandon(Server *server, Room *room) {
    if (room->match && !match_is_decided(room->match)) {
        results_save_unfinished(server, &room->state.settings, match_ranking(room->match));
    }
    end_match(server, room, ROOM_WAITING);
}

void room_match_set_paused(Server *server, Room *room, bool paused) {
    assert(room_is_playing(room));
    room->paused = paused;
    follow_pause(server, room);
}

static void publish_scene(Server *server, const Room *room) {
    for (int i = 0; i < room->occupant_count; i++) {
        room_stream_offer_snapshot(server, room, &room->occupants[i]);
    }
    const ServerHooks *hooks = &server->config.hooks;
    if (room->recording && hooks->match_scene) {
        hooks->match_scene(hooks->context, room->recording, &room->state, match_scene(room->match));
    }
}

static Seating list_seats(const Server *server, Room *room) {
    Seating seating = {.bot_seats = room->bot_seats};
    for (int i = 0; i < room->occupant_count; i++) {
        const Occupant *occupant = &room->occupants[i];
        if (occupant->seat != NO_SEAT) {
            seating.players[seating.player_count++] = room_stream_player(server, room, occupant);
        }
    }
    return seating;
}

static void mark_idle_players(Server *server, Room *room, uint32_t idle_seats) {
    for (int i = 0; i < room->occupant_count; i++) {
        Occupant *occupant = &room->occupants[i];
        bool idle = occupant->seat != NO_SEAT && idle_seats >> occupant->seat & 1;
        if (idle == occupant->idle) {
            continue;
        }
        occupant->idle = idle;
        room_touch(server, room, UPDATE_ROOM);
        if (idle && occupant->user) {
            char text[CHAT_SIZE];
            snprintf(text, sizeof text, "A bot is playing for %s. Move to take over.",
                     local_players_count(&occupant->user->players) > 1 ? occupant->shown_name
                                                                       : "you");
            user_notify_player(server, occupant->user, occupant->identity.local_player,
                               NOTICE_STAND_IN, text);
        }
    }
}

// Returns whether the match is finished.
static bool take_turn(Server *server, Room *room) {
    Seating seating = list_seats(server, room);
    TurnReport report = match_take_turn(room->match, &seating);
    mark_idle_players(server, room, report.idle_seats);
    server->saver.changed |= report.status_changed;
    if (report.level_began) {
        show_level(room);
        // Only a room with one connection can resume a run, and its first player is first here.
        room->state.checkpoint = match_checkpoint(room->match, room->occupants[0].seat);
        room_touch(server, room, UPDATE_ROOM);
    }
    if (report.advanced) {
        publish_scene(server, room);
    }
    if (report.decided) {
        results_decide(server, room);
    }
    return report.finished;
}

void room_match_tick(void *context, void *owner, Micros lateness) {
    Server *server = context;
    Room *room = owner;
    if (lockstep_is_waiting(server, room)) {
        return;
    }
    const ServerHooks *hooks = &server->config.hooks;
    if (hooks->tick_ran) {
        hooks->tick_ran(hooks->context, lateness);
    }
    if ((room->party ? room_party_take_turn : take_turn)(server, room)) {
        server->stats.matches_finished++;
        queue_rotate(server, room);
        end_match(server, room, ROOM_RESULTS);
    }
}
