// Any bytes as a replay: what opens must give valid scenes, wherever it is sought.
//
// Changed scenes rarely keep their checksums, so they are also recorded afresh and watched again.
#include "client/view/blend.h"
#include "client/view/cues.h"
#include "protocol/replay/replay_reader.h"
#include "protocol/snapshot/scene_delta.h"
#include "tests/fuzz/view_check.h"
#include "tests/support/bot_party.h"

enum {
    SEEKS = 8,
    SEEDS = 8,
    SEED_SCENES = 4,
};

static void seed_party(int boards) {
    static BotParty round;
    static RoundWriter round_writer;
    static const Entrant ENTRANTS[PARTY_BOARDS] = {{1, "Ann"}, {0, "Bot"}};
    memset(&round_writer, 0, sizeof round_writer);
    bot_party_start(&round, boards, 0, MIN_PARTY_SECONDS);
    uint8_t bytes[MAX_REPLAY_RECORD];
    Writer out = writer_make(bytes, sizeof bytes);
    ReplayWriter writer;
    replay_write_header(&writer, &(ReplayHeader){.tick_rate = TICK_RATE, .mode = MODE_PARTY}, &out);
    RoundFrame frame = {&round.party, ENTRANTS, .scenes = {round.scenes[0], round.scenes[1]}};
    for (Tick tick = 0; bot_party_step(&round); tick++) {
        if (tick % (5 * TICK_RATE) == 0 || (party_is_over(&round.party) && tick % 10 == 0)) {
            replay_write_round(&writer, &round_writer, &frame, &out);
        }
    }
    replay_write_end(&out);
    seed_add(bytes, out.size);
    seed_save();
}

// Short replays from the thick of play, since every scene of an input is checked.
void write_seeds(void) {
    seed_party(2);
    seed_party(5);
    static BotMatch match;
    for (int seed = 0; seed < SEEDS; seed++) {
        WorldConfig config = world_config_default(seed % MODE_COUNT);
        config.occupied = 0xf;
        bot_match_start(&match, config, STRENGTH_STRONG, STRENGTH_STRONG);

        uint8_t bytes[MAX_REPLAY_RECORD];
        Writer out = writer_make(bytes, sizeof bytes);
        ReplayHeader header = {.tick_rate = TICK_RATE, .set = "Set", .captions.names = {"Ann"}};
        ReplayWriter writer;
        replay_write_header(&writer, &header, &out);
        while (writer.scene_count < SEED_SCENES && bot_match_step(&match)) {
            if (match.world.scene.tick > 2 * seed * TICK_RATE) {
                header.captions.kinds[0] = writer.scene_count % 2;
                replay_write_scene(&writer, &header.captions, &match.world.scene, &out);
            }
        }
        replay_write_end(&out);
        seed_add(bytes, out.size);
        seed_save();
    }
}

static void watch(const uint8_t *bytes, size_t size) {
    char error[REPLAY_ERROR_SIZE] = "";
    Replay *replay = replay_open(bytes, size, error);
    if (!replay) {
        REQUIRE(error[0]);
        return;
    }
    const ReplayInfo *info = replay_info(replay);
    static View view;
    CueTracker tracker = {0};
    for (int i = 0; i <= SEEKS; i++) {
        double share = (double)(i % 3 == 2 ? SEEKS - i : i) / SEEKS;
        double time = info->first + share * (info->last - info->first);
        int board = info->boards.count > 0 ? i % info->boards.count : NO_BOARD;
        if (board != NO_BOARD) {
            replay_follow(replay, board);
        }
        const ReplayMoment *moment = replay_seek(replay, (Tick)time);
        REQUIRE(moment->from_at <= time && time <= moment->to_at);
        if (board != NO_BOARD) {
            REQUIRE(party_is_valid(&moment->round.party));
            REQUIRE(round_summary(&moment->round, board, time).paddle_x <= SUMMARY_WIDTH);
        }
        if (board != NO_BOARD && !moment->has_scene) {
            continue;
        }
        REQUIRE(scene_is_valid(&moment->from) && scene_is_valid(&moment->to));
        blend_scenes(&moment->from, &moment->to, time, &view.scene);
        view_set_seat(&view, info->header.seat);
        view.tick_rate = info->header.tick_rate;
        cues_track(&tracker, &view);
        check_view(&view);
    }
    replay_close(replay);
}

static void record_afresh(const uint8_t *bytes, size_t size, Writer *out) {
    Unpacker unpacker;
    if (!unpacker_init(&unpacker)) {
        return;
    }
    ReplayHeader header = {.tick_rate = TICK_RATE};
    ReplayWriter writer;
    replay_write_header(&writer, &header, out);
    Scene scene = EMPTY_SCENE;
    Reader fields;
    for (size_t offset = 0; unpack_array(&unpacker, bytes, size, &offset, &fields);) {
        read_skip(&fields);
        scene_delta_read(&fields, &scene, (Tick)read_int(&fields, 0, UINT16_MAX));
        if (reader_ok(&fields) && scene_is_valid(&scene)) {
            replay_write_scene(&writer, &header.captions, &scene, out);
        } else {
            scene = writer.scene;
        }
    }
    unpacker_destroy(&unpacker);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static uint8_t rewritten[1 << 18];
    Writer out = writer_make(rewritten, sizeof rewritten);
    watch(bytes, size);
    record_afresh(bytes, size, &out);
    watch(rewritten, out.size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    return script_mutate(bytes, size, capacity, seed);
}
