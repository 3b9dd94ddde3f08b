// What the client tells a user interface through its queue of events.
#include "client/core/client_internal.h"
#include "tests/sim/scenario.h"

#include <string.h>

static ClientEvent expect_event(const RigPlayer *player, ClientEventKind kind) {
    ClientEvent event;
    assert_true(client_next_event(player->client, &event));
    assert_int_equal(event.kind, kind);
    return event;
}

// Empties the queue.
static int count_events(const RigPlayer *player, ClientEventKind kind) {
    int count = 0;
    for (ClientEvent event; client_next_event(player->client, &event);) {
        count += event.kind == kind;
    }
    return count;
}

static void events_come_in_order_and_then_stop(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create(private_room(MODE_COOP)));
    RigPlayer *ben = arrive(rig, "Ben", join(ann));
    rig_run(rig, MOMENT);
    client_chat(ben->client, "Hi");
    rig_run(rig, MOMENT);
    enter_room(ann, (RoomRequest){.kind = REQUEST_JOIN, .code = "AAAAAA"});
    client_enter_room(ann->client, &(RoomRequest){.kind = REQUEST_BROWSE});
    rig_run(rig, MOMENT);

    expect_event(ann, CLIENT_EVENT_LOGGED_IN);
    expect_event(ann, CLIENT_EVENT_ENTERED_ROOM);
    assert_string_equal(expect_event(ann, CLIENT_EVENT_MEMBER_JOINED).member.name, "Ben");
    assert_string_equal(expect_event(ann, CLIENT_EVENT_CHAT).chat.text, "Hi");
    assert_int_equal(expect_event(ann, CLIENT_EVENT_DENIED).notice.kind, NOTICE_UNKNOWN_ROOM);
    expect_event(ann, CLIENT_EVENT_LEFT_ROOM);
    expect_event(ann, CLIENT_EVENT_CHANGED);
    rig_run(rig, SECONDS(3));
    assert_false(client_next_event(ann->client, &(ClientEvent){0}));
    rig_destroy(rig);
}

static void no_change_of_state_goes_unreported(void **state) {
    (void)state;
    static ClientState before;
    ServerConfig config = server_config_default();
    config.catalog = catalog_with_short_set("Short", 1);
    Rig *rig = scenario_begin(&config);
    RoomSettings settings = private_room(MODE_COOP);
    strcpy(settings.set, "Short");
    RigPlayer *ann = arrive(rig, "Ann", create_and_start(settings));
    int counts[CLIENT_EVENT_RESULTS + 1] = {0};
    for (int frame = 0; ann->state->stage != CLIENT_FAILED; frame++) {
        assert_true(frame < 10000);
        if (frame == 600 || frame == 900) {
            rig_stop_server(rig, false);
        } else if (frame == 700) {
            rig_start_server(rig);
        }
        memcpy(&before, ann->state, sizeof before);
        rig_run(rig, MILLISECONDS(25));
        int changes = counts[CLIENT_EVENT_CHANGED];
        for (ClientEvent event; client_next_event(ann->client, &event);) {
            counts[event.kind]++;
        }
        if (counts[CLIENT_EVENT_CHANGED] == changes) {
            before.round_trip = ann->state->round_trip;
            assert_memory_equal(&before, ann->state, sizeof before);
        }
    }
    assert_int_equal(counts[CLIENT_EVENT_RESULTS], 1);
    assert_int_equal(counts[CLIENT_EVENT_RECONNECTED], 1);
    rig_destroy(rig);
    catalog_release(config.catalog);
}

static void a_full_queue_keeps_its_notices(void **state) {
    (void)state;
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create(private_room(MODE_COOP)));
    client_announce(ann->client, "Only for admins");
    client_kick(ann->client, 1);
    for (int i = 0; i < 2 * MAX_CLIENT_EVENTS; i++) {
        client_chat(ann->client, "Hi");
        rig_run(rig, SECONDS(3));
    }
    assert_int_equal(expect_event(ann, CLIENT_EVENT_NOTICE).notice.kind, NOTICE_NOT_ALLOWED);
    assert_int_equal(expect_event(ann, CLIENT_EVENT_NOTICE).notice.kind, NOTICE_NOT_ALLOWED);
    assert_int_equal(count_events(ann, CLIENT_EVENT_CHAT), MAX_CLIENT_EVENTS - 2);
    rig_destroy(rig);
}

static void a_long_message_is_sent_and_one_over_the_limit_gives_a_notice(void **state) {
    (void)state;
    static char text[MAX_RELIABLE_SIZE + 1];
    Rig *rig = scenario_begin(NULL);
    RigPlayer *ann = arrive(rig, "Ann", create(private_room(MODE_COOP)));
    memset(text, 'a', MAX_RELIABLE_SIZE - 16);
    client_send(ann->client, MESSAGE_SAY, text);
    rig_run(rig, MOMENT);
    assert_int_equal(count_events(ann, CLIENT_EVENT_CHAT), 1);

    memset(text, 'a', MAX_RELIABLE_SIZE);
    client_send(ann->client, MESSAGE_SAY, text);
    assert_string_equal(expect_event(ann, CLIENT_EVENT_NOTICE).notice.text,
                        "That is too large to send: the limit is 16 KiB.");
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(events_come_in_order_and_then_stop),
        cmocka_unit_test(no_change_of_state_goes_unreported),
        cmocka_unit_test(a_full_queue_keeps_its_notices),
        cmocka_unit_test(a_long_message_is_sent_and_one_over_the_limit_gives_a_notice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
