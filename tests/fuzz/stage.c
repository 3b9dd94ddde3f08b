#include "tests/fuzz/stage.h"

#include "protocol/snapshot/input_run.h"
#include "protocol/snapshot/miniatures.h"
#include "protocol/snapshot/snapshot.h"
#include "tests/fuzz/script.h"

#include <sodium.h>
#include <string.h>

KeyPair stage_keys(int actor) {
    static KeyPair keys[ACTORS + 1];
    if (keys[actor].secret[1] == 0) {
        keys[actor] = key_pair_from_secret((uint8_t[KEY_SIZE]){0, (uint8_t)(actor + 1)});
    }
    return keys[actor];
}

static void server_receives(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    const Stage *stage = context;
    server_receive(stage->server, netsim_now(stage->network), route, bytes, size);
}

static void actor_receives(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    (void)route;
    const Actor *actor = context;
    if (actor->connection != NULL) {
        connection_receive(actor->connection, netsim_now(actor->stage->network), bytes, size);
    }
}

static void on_message(void *context, Micros now, Delivery message) {
    (void)now;
    Actor *actor = context;
    Stage *stage = actor->stage;
    static MessageBody body;
    Reader fields;
    REQUIRE(unpack_array(&stage->unpacker, message.bytes, message.size, &(size_t){0}, &fields));
    int type = message_read_type(&fields);
    if (type == MESSAGE_SNAPSHOT) {
        actor->snapshot = snapshot_read_header(&fields, actor->stream.tick).tick;
    } else if (type == MESSAGE_MINIATURES) {
        miniatures_read_header(&fields);
        REQUIRE(miniatures_read_body(&fields, (PackedMiniature[PARTY_BOARDS]){0}, PARTY_BOARDS));
    } else {
        REQUIRE(message_read_body(&fields, type, &body));
    }
    if (type == MESSAGE_WELCOME) {
        actor->id = body.welcome.id;
    } else if (type == MESSAGE_STREAM) {
        actor->stream = body.stream.info;
        actor->snapshot = NO_SNAPSHOT;
    } else if (type == MESSAGE_ROOM) {
        memcpy(stage->room_code, body.room.code, ROOM_CODE_SIZE);
    }
    if (stage->overhear != NULL && actor == stage->actors) {
        stage->overhear(message);
    }
}

static Catalog *create_catalog(void) {
    Level level;
    level_clear(&level);
    memset(level.bricks[LEVEL_ROWS - 1], '*', LEVEL_COLS); // one hit sets off the whole row
    LevelSet set = level_set_make(SHORT_SET, MODE_COOP);
    Catalog *catalog = catalog_create();
    REQUIRE(level_set_append(&set, &level) && level_set_append(&set, &level));
    REQUIRE(catalog != NULL && catalog_add(catalog, &set));
    return catalog;
}

Stage *stage_create(void) {
    Stage *stage = calloc(1, sizeof *stage);
    REQUIRE(stage != NULL && sodium_init() >= 0 && unpacker_init(&stage->unpacker));
    stage->network = netsim_create(1);
    ServerConfig config = server_config_default();
    config.keys = stage_keys(ACTORS);
    config.max_players = ACTORS + 1;
    config.password = STAGE_PASSWORD;
    config.catalog = create_catalog();
    config.has_host = true;
    config.host_key = stage_keys(0).public_key;
    config.sender = netsim_sender(netsim_attach(stage->network, netsim_address(1, DEFAULT_PORT),
                                                (Line){0}, (Receiver){server_receives, stage}));
    stage->server = server_create(&config, netsim_now(stage->network));
    catalog_release(config.catalog);
    for (int i = 0; i < ACTORS; i++) {
        Actor *actor = &stage->actors[i];
        actor->stage = stage;
        actor->host = netsim_attach(stage->network, netsim_address(2 + i, 1), (Line){0},
                                    (Receiver){actor_receives, actor});
    }
    return stage;
}

void stage_destroy(Stage *stage) {
    for (int i = 0; i < ACTORS; i++) {
        stage_crash(stage, i);
    }
    server_destroy(stage->server);
    netsim_destroy(stage->network);
    unpacker_destroy(&stage->unpacker);
    free(stage);
}

void stage_send(Stage *stage, int actor, Delivery message) {
    Actor *self = &stage->actors[actor];
    Micros now = netsim_now(stage->network);
    if (self->connection == NULL) {
        ConnectionConfig config = {
            .addresses = {netsim_address(1, DEFAULT_PORT)},
            .address_count = 1,
            .keys = stage_keys(actor),
            .sender = netsim_sender(self->host),
            .message = on_message,
            .context = self,
        };
        entropy_fill(&stage->entropy, config.seed, SEED_SIZE);
        self->connection = connection_create(&config, now);
        netsim_advance(stage->network, now);
    }
    if (message.reliable) {
        connection_send_reliable(self->connection, now, message.bytes, message.size);
    } else {
        connection_send(self->connection, message.bytes, message.size);
    }
    netsim_advance(stage->network, now);
}

void stage_crash(Stage *stage, int actor) {
    connection_destroy(stage->actors[actor].connection);
    stage->actors[actor].connection = NULL;
}

static void pass_time(Stage *stage, Micros span, Micros stride) {
    Micros now = netsim_now(stage->network);
    Micros until = now + span;
    do {
        now = earlier_of(now + stride, until);
        netsim_advance(stage->network, now);
        server_update(stage->server, now);
        netsim_advance(stage->network, now);
    } while (now < until);
}

void stage_wait(Stage *stage, Micros span) {
    pass_time(stage, span, MILLISECONDS(17));
}

void stage_skip(Stage *stage, Micros span) {
    pass_time(stage, span, MILLISECONDS(900));
}

static uint8_t written[MAX_RELIABLE_SIZE];

Delivery stage_message(MessageType type, const void *body) {
    Writer out = writer_make(written, sizeof written);
    message_write(&out, type, body);
    return (Delivery){written, out.size, true};
}

Delivery stage_input(const Actor *actor, Fixed target, bool wants_whole) {
    InputRun run = {
        .stream = actor->stream.number,
        .tick = (actor->snapshot == NO_SNAPSHOT ? actor->stream.tick : actor->snapshot) + 4,
        .acknowledged = wants_whole ? NO_SNAPSHOT : actor->snapshot,
        .count = 2,
        .inputs = {{.target = target, .buttons = BUTTON_SERVE}, {.target = target - PADDLE_GRID}},
    };
    Writer out = writer_make(written, sizeof written);
    input_run_write(&out, &run);
    return (Delivery){written, out.size, false};
}
