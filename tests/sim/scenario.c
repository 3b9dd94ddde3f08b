#include "tests/sim/scenario.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

uint64_t scenario_seed(void) {
    const char *chosen = getenv("BREAKOUT_SEED");
    unsigned long long seed = chosen ? strtoull(chosen, NULL, 10) : 1;
    print_message("seed %llu\n", seed);
    return seed;
}

Rig *scenario_begin(const ServerConfig *config) {
    return rig_create(scenario_seed(), config);
}

Rig *scenario_with_disk(const ServerConfig *config) {
    Rig *rig = scenario_begin(config);
    rig_add_disk(rig);
    return rig;
}

RigPlayerConfig player_config(const char *name, RoomRequest room_request) {
    return (RigPlayerConfig){
        .client = {.name = name, .room_request = room_request, .netcode = NETCODE_INTERPOLATE},
        .line = {.delay = MILLISECONDS(20)},
        .strength = STRENGTH_STRONG,
    };
}

static bool has_answer(const ClientState *state) {
    return state->stage == CLIENT_ONLINE ? !state->entering : state->stage != CLIENT_CONNECTING;
}

RigPlayer *arrive_as(Rig *rig, RigPlayerConfig config) {
    RigPlayer *player = rig_add(rig, &config);
    AWAIT(rig, SECONDS(12), has_answer(player->state));
    return player;
}

RigPlayer *arrive(Rig *rig, const char *name, RoomRequest room_request) {
    return arrive_as(rig, player_config(name, room_request));
}

void enter_room(RigPlayer *player, RoomRequest room_request) {
    client_enter_room(player->client, &room_request);
    AWAIT(player->rig, SECONDS(2), has_answer(player->state));
}

RoomRequest browse(void) {
    return (RoomRequest){.kind = REQUEST_BROWSE};
}

RoomRequest quick_play(Mode mode) {
    return (RoomRequest){.kind = REQUEST_QUICK_PLAY, .mode = mode};
}

RoomRequest create(RoomSettings settings) {
    return (RoomRequest){.kind = REQUEST_CREATE, .settings = settings};
}

RoomRequest create_and_start(RoomSettings settings) {
    return (RoomRequest){.kind = REQUEST_CREATE, .settings = settings, .start_at_once = true};
}

RoomRequest join(const RigPlayer *friend) {
    RoomRequest room_request = {.kind = REQUEST_JOIN};
    memcpy(room_request.code, friend->state->room.code, sizeof room_request.code);
    return room_request;
}

RoomRequest watch(const RigPlayer *friend) {
    RoomRequest room_request = join(friend);
    room_request.kind = REQUEST_WATCH;
    return room_request;
}

Pair pair_begin(const ServerConfig *config, Mode mode) {
    Rig *rig = scenario_begin(config);
    RigPlayerConfig ann = player_config("Ann", quick_play(mode));
    ann.client.netcode = NETCODE_PREDICT;
    Pair pair = {.rig = rig, .ann = arrive_as(rig, ann)};
    pair.ben = arrive(rig, "Ben", quick_play(mode));
    AWAIT(rig, SECONDS(3), is_playing(pair.ann) && is_playing(pair.ben));
    AWAIT(rig, SECONDS(5), scene_of(pair.ben)->status.phase == PHASE_PLAY);
    return pair;
}

RoomSettings private_room(Mode mode) {
    RoomSettings settings = room_settings_default(mode);
    settings.is_private = true;
    return settings;
}

void expect_notice(const RigPlayer *player, NoticeKind kind) {
    uint32_t count = player->state->notice_count;
    AWAIT(player->rig, MOMENT, player->state->notice_count > count);
    assert_int_equal(player->state->notice.kind, kind);
}

void expect_denial(RigPlayer *player, RoomRequest room_request, NoticeKind kind) {
    enter_room(player, room_request);
    assert_true(player->state->denied);
    assert_int_equal(player->state->denial.kind, kind);
    assert_true(strlen(player->state->denial.text) > 0);
}

void assert_keeps_time(const RigPlayer *player, int seconds) {
    Tick before = scene_of(player)->tick;
    rig_run(player->rig, SECONDS(seconds));
    assert_in_range(scene_of(player)->tick - before, seconds * TICK_RATE - 6,
                    seconds * TICK_RATE + 6);
}

bool in_same_room(const RigPlayer *a, const RigPlayer *b) {
    return a->state->in_room && b->state->in_room && as_seen_by(a, b) && as_seen_by(b, a);
}

bool is_playing(const RigPlayer *player) {
    const View *view = client_view(player->client);
    return player->state->stage == CLIENT_ONLINE && view && view->seat != NO_SEAT &&
           view->scene.players[view->seat].present;
}

const Scene *scene_of(const RigPlayer *player) {
    const View *view = client_view(player->client);
    assert_non_null(view);
    return &view->scene;
}

const MemberInfo *as_seen_by(const RigPlayer *observer, const RigPlayer *player) {
    return room_state_member(&observer->state->room, player->state->welcome.id);
}

Catalog *catalog_with_short_set(const char *name, int levels) {
    LevelSet set = level_set_make(name, MODE_COOP);
    for (int i = 0; i < levels; i++) {
        Level level;
        level_clear(&level);
        snprintf(level.title, sizeof level.title, "Level %d", i + 1);
        memset(level.bricks[LEVEL_ROWS - 1], '*', LEVEL_COLS); // one hit sets off the whole row
        assert_true(level_set_append(&set, &level));
    }
    Catalog *catalog = catalog_create();
    assert_true(catalog_add(catalog, &set));
    return catalog;
}

Rig *scenario_with_short_set(const char *name, int levels) {
    ServerConfig config = server_config_default();
    config.catalog = catalog_with_short_set(name, levels);
    Rig *rig = scenario_begin(&config);
    catalog_release(config.catalog);
    return rig;
}
