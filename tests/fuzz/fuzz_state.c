// A server's stored state: it is refused, or its rooms run and can be stored again.
#include "server/lobby/room_match.h"
#include "tests/fuzz/script.h"
#include "tests/support/rig.h"

void write_seeds(void) {
    Rig *rig = rig_create(1, NULL);
    rig_add_disk(rig);
    for (Mode mode = 0; mode < MODE_COUNT; mode++) {
        RoomRequest room_request = {.kind = REQUEST_QUICK_PLAY, .mode = mode};
        if (mode == MODE_PARTY) { // a small one, so that the seed is small
            room_request = (RoomRequest){.kind = REQUEST_CREATE,
                                         .settings = room_settings_default(mode),
                                         .start_at_once = true};
            room_request.settings.bots = 2;
        }
        rig_add(rig, &(RigPlayerConfig){.client = {.name = "Ann", .room_request = room_request}});
    }
    rig_run(rig, SECONDS(15));
    rig->disk->database_fails = true;
    rig_stop_server(rig, true);
    seed_add(rig->disk->state, rig->disk->state_size);
    seed_save();
    rig_destroy(rig);
}

static void ignore_write(void *context, const Write *write) {
    (void)context;
    (void)write;
}

static Server *create_server(void) {
    ServerConfig config = server_config_default();
    config.max_players = 4;
    config.hooks.store = ignore_write;
    return server_create(&config, 0);
}

static void require_stores_again(Server *server) {
    size_t size;
    const uint8_t *bytes = server_state(server, &size);
    Server *next = create_server();
    REQUIRE(server_restore_state(next, 0, bytes, size) == NULL);
    server_destroy(next);
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    return script_mutate(bytes, size, capacity, seed);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Server *server = create_server();
    if (server_restore_state(server, 0, bytes, size) == NULL) {
        for (int i = 0; i < server->room_count; i++) {
            Room *room = server->rooms[i];
            for (int tick = 0; tick < 2 * TICK_RATE && room_is_playing(room); tick++) {
                room_match_tick(server, room, 0);
            }
        }
        server_update(server, SECONDS(1));
        require_stores_again(server);
        server_update(server, 2 * SEAT_HOLD_TIME);
    }
    server_destroy(server);
    return 0;
}
