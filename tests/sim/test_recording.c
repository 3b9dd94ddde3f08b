// What the server records, and what a player on a bad line records, against the server's scenes.
#include "tests/sim/party_scenario.h"

#include <stdio.h>

#include "protocol/replay/replay_reader.h"

enum {
    MOST_TICKS = 5 * 60 * TICK_RATE,
};

typedef struct Tape {
    uint8_t bytes[1024 * 1024];
    Writer out;
    ReplayWriter writer;
} Tape;

static Tape server_tape, player_tape;
static Scene server_scenes[MOST_TICKS / SNAPSHOT_INTERVAL];

static void start_tape(Tape *tape, const RoomState *room, int seat) {
    tape->out = writer_make(tape->bytes, sizeof tape->bytes);
    ReplayHeader header = replay_header_make(room, 0, TICK_RATE, seat);
    replay_write_header(&tape->writer, &header, &tape->out);
}

static void add_to_tape(Tape *tape, const RoomState *room, const Scene *scene) {
    ReplayCaptions captions = replay_captions_make(room);
    assert_true(replay_write_scene(&tape->writer, &captions, scene, &tape->out));
}

static void *on_match_began(void *context, const RoomState *room) {
    (void)context;
    start_tape(&server_tape, room, NO_SEAT);
    return &server_tape;
}

static void on_match_scene(void *context, void *tape, const RoomState *room, const Scene *scene) {
    (void)context;
    assert_in_range(scene->tick, 0, MOST_TICKS - 1);
    server_scenes[scene->tick / SNAPSHOT_INTERVAL] = *scene;
    add_to_tape(tape, room, scene);
}

static void on_player_scene(void *context, const Scene *scene) {
    const ClientState *state = (*(Rig **)context)->players[0]->state;
    if (player_tape.out.size == 0) {
        start_tape(&player_tape, &state->room, state->seat);
    }
    add_to_tape(&player_tape, &state->room, scene);
}

static Replay *open_and_compare(Tape *tape) {
    replay_write_end(&tape->out);
    char error[REPLAY_ERROR_SIZE] = "";
    Replay *replay = replay_open(tape->bytes, tape->out.size, error);
    assert_string_equal(error, "");
    const ReplayInfo *info = replay_info(replay);
    Tick tick = info->first;
    for (int i = 0; i < tape->writer.scene_count; i++) {
        const ReplayMoment *moment = replay_seek(replay, tick);
        assert_memory_equal(&moment->from, &server_scenes[tick / SNAPSHOT_INTERVAL], sizeof(Scene));
        tick = moment->to.tick;
    }
    assert_int_equal(info->scene_count, tape->writer.scene_count);
    assert_int_equal(replay_seek(replay, info->last)->from.status.phase, PHASE_OVER);
    return replay;
}

// Plays one match to its results, and returns the server's replay of it.
static Replay *record(RoomSettings settings) {
    ServerConfig config = server_config_default();
    config.catalog = catalog_with_short_set("Short", 3);
    config.hooks = (ServerHooks){.match_began = on_match_began, .match_scene = on_match_scene};
    Rig *rig = scenario_begin(&config);
    player_tape.out.size = 0;
    RigPlayerConfig player = player_config("Ann", create_and_start(settings));
    player.line.loss = 0.1;
    player.client.listener = (SceneListener){on_player_scene, &rig};
    RigPlayer *ann = rig_add(rig, &player);
    AWAIT(rig, SECONDS(MOST_TICKS / TICK_RATE), ann->state->has_results);
    rig_destroy(rig);
    catalog_release(config.catalog);

    replay_close(open_and_compare(&player_tape));
    Replay *replay = open_and_compare(&server_tape);
    const ReplayInfo *info = replay_info(replay);
    assert_int_equal(info->scene_count, (info->last - info->first) / SNAPSHOT_INTERVAL + 1);
    assert_in_range(player_tape.writer.scene_count, info->scene_count / 2, info->scene_count - 1);
    return replay;
}

static void a_whole_duel_comes_back_scene_for_scene(void **state) {
    (void)state;
    Replay *replay = record(room_settings_default(MODE_DUEL));
    const ReplayCaptions *captions = &replay_info(replay)->header.captions;
    assert_string_equal(captions->names[0], "Ann");
    assert_int_equal(captions->kinds[1], MEMBER_BOT);
    replay_close(replay);
}

static void a_run_comes_back_with_the_title_of_each_level(void **state) {
    (void)state;
    RoomSettings settings = room_settings_default(MODE_COOP);
    snprintf(settings.set, sizeof settings.set, "Short");
    Replay *replay = record(settings);
    assert_string_equal(replay_seek(replay, 0)->captions.level_title, "Level 1");
    assert_string_equal(replay_seek(replay, MOST_TICKS)->captions.level_title, "Level 3");
    replay_close(replay);
}

static RoundWriter round_writer;

static void on_party_scenes(void *context, void *recording, const Round *round, const Party *party,
                            const Scene *const scenes[]) {
    (void)context;
    Tape *tape = recording;
    RoundFrame frame = {party, round->entrants, .own = NO_BOARD};
    for (int board = 0; board < party->count; board++) {
        frame.scenes[board] = scenes[board];
    }
    replay_write_round(&tape->writer, &round_writer, &frame, &tape->out);
}

static void a_party_s_replay_holds_every_board_to_its_end(void **state) {
    (void)state;
    ServerConfig config = server_config_default();
    config.hooks = (ServerHooks){.match_began = on_match_began, .party_scenes = on_party_scenes};
    Rig *rig = scenario_begin(&config);
    RigPlayerConfig player = player_config("Ann", create_and_start(party_room(4, 3)));
    RigPlayer *ann = rig_add(rig, &player);
    AWAIT(rig, 2 * SHORT_ROUND, ann->state->room.stage == ROOM_RESULTS);
    Party seen = party_of(ann)->party;
    rig_destroy(rig);

    replay_write_end(&server_tape.out);
    char error[REPLAY_ERROR_SIZE] = "";
    Replay *replay = replay_open(server_tape.bytes, server_tape.out.size, error);
    assert_string_equal(error, "");
    assert_int_equal(replay_info(replay)->boards.count, 4);
    assert_string_equal(replay_info(replay)->boards.names[0], "Ann");
    for (int board = 0; board < 4; board++) {
        replay_follow(replay, board);
        assert_int_equal(replay_seek(replay, 0)->from.status.phase, PHASE_COUNTDOWN);
        const ReplayMoment *end = replay_seek(replay, INT32_MAX);
        assert_int_equal(end->from.status.phase, PHASE_OVER);
        assert_int_equal(end->round.party.players[board].place, seen.players[board].place);
    }
    replay_close(replay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_party_s_replay_holds_every_board_to_its_end),
        cmocka_unit_test(a_whole_duel_comes_back_scene_for_scene),
        cmocka_unit_test(a_run_comes_back_with_the_title_of_each_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
