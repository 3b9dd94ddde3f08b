// A scene at the edge of what is valid must not be blended or predicted over that edge, since the
// code that draws a view relies on it.
#include "client/netcode/match_stream.h"
#include "client/view/blend.h"
#include "protocol/snapshot/snapshot.h"
#include "tests/support/bot_match.h"
#include "tests/support/testing.h"

static void a_blend_of_valid_scenes_is_valid(void **state) {
    (void)state;
    Scene from = {.field = {1, 1, FIXED(4), FIXED(4)}};
    Scene to = from;
    from.balls[0].body = (Body){1, {FIXED(4096), 0}, {FIXED(256), 0}};
    assert_true(scene_is_valid(&from));
    for (to.tick = 2; to.tick < 200; to.tick++) {
        Scene blended;
        blend_scenes(&from, &to, to.tick - 0.5, &blended);
        assert_true(scene_is_valid(&blended));
    }
}

static void a_prediction_from_a_valid_world_is_valid(void **state) {
    (void)state;
    static BotMatch match;
    bot_match_start(&match, world_config_default(MODE_COOP), STRENGTH_WEAK, STRENGTH_WEAK);
    World *world = &match.world;
    world->scene.tick = MAX_TICK;
    static InputHistory inputs_applied;
    inputs_applied.applied[input_history_slot(MAX_TICK)][0].target = world->scene.players[0].x;
    uint8_t bytes[MAX_SNAPSHOT_SIZE];
    Writer out = writer_make(bytes, sizeof bytes);
    snapshot_write(&out, 0, 0, NULL, world, &inputs_applied, true);

    Unpacker unpacker;
    Reader fields;
    assert_true(unpacker_init(&unpacker));
    assert_true(unpack_array(&unpacker, bytes, out.size, &(size_t){0}, &fields));
    read_skip(&fields);
    MatchStream *match_stream = match_stream_create(NETCODE_PREDICT, (SceneListener){0});
    StreamInfo stream = {.rules_version = RULES_VERSION, .tick_rate = TICK_RATE, .tick = MAX_TICK};
    match_stream_start(match_stream, &stream);
    assert_true(match_stream_receive(match_stream, 0, &fields));

    out = writer_make(bytes, sizeof bytes);
    match_stream_update(match_stream, MILLISECONDS(100), 0, (Input[SCENE_PLAYERS]){0}, &out);
    assert_true(scene_is_valid(&match_stream_view(match_stream)->scene));
    match_stream_destroy(match_stream);
    unpacker_destroy(&unpacker);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_blend_of_valid_scenes_is_valid),
        cmocka_unit_test(a_prediction_from_a_valid_world_is_valid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
