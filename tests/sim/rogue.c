#include "tests/sim/rogue.h"

#include "protocol/snapshot/miniatures.h"

#include <stdio.h>
#include <string.h>

enum {
    FIRST_ROGUE_ADDRESS = RIG_MAX_PLAYERS + 1,
};

static void on_datagram(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    (void)route;
    Rogue *rogue = context;
    connection_receive(rogue->connection, rig_now(rogue->rig), bytes, size);
}

static void on_message(void *context, Micros now, Delivery message) {
    (void)now;
    Rogue *rogue = context;
    Reader fields;
    assert_true(unpack_array(&rogue->unpacker, message.bytes, message.size, &(size_t){0}, &fields));
    int type = message_read_type(&fields);
    assert_in_range(type, 0, MESSAGE_TYPE_COUNT - 1);
    rogue->received[type]++;
    MessageBody body;
    assert_true(type == MESSAGE_SNAPSHOT || type == MESSAGE_MINIATURES ||
                message_read_body(&fields, type, &body));
    if (type == MESSAGE_ROOM) {
        rogue->room = body.room;
    } else if (type == MESSAGE_ROOMS) {
        rogue->room_count = body.rooms.total;
    } else if (type == MESSAGE_STREAM) {
        rogue->stream = body.stream.info;
    } else if (type == MESSAGE_NOTICE || type == MESSAGE_DENIED) {
        rogue->notice = body.notice;
    } else if (type == MESSAGE_UPLOAD_STATUS) {
        rogue->upload = body.upload_status;
    } else if (type == MESSAGE_NOT_SUPPORTED) {
        rogue->unsupported = body.number;
    }
}

void rogue_connect(Rogue *rogue, Rig *rig, int address) {
    *rogue = (Rogue){.rig = rig};
    assert_true(unpacker_init(&rogue->unpacker));
    uint16_t port = (uint16_t)dice_between(&rig->dice, 1024, UINT16_MAX);
    rogue->host = netsim_attach(rig->network, netsim_address(FIRST_ROGUE_ADDRESS + address, port),
                                (Line){.delay = MILLISECONDS(1)}, (Receiver){on_datagram, rogue});
    ConnectionConfig config = {
        .addresses = {rig->server_host->address},
        .address_count = 1,
        .keys = rig_make_keys(rig),
        .sender = netsim_sender(rogue->host),
        .message = on_message,
        .context = rogue,
    };
    memcpy(config.seed, rig_make_keys(rig).secret, sizeof config.seed);
    rogue->connection = connection_create(&config, rig_now(rig));
    assert_non_null(rogue->connection);
    while (connection_status(rogue->connection)->state == CONNECTION_JOINING) {
        rogue_run(rogue, MILLISECONDS(10));
    }
}

void rogue_log_in(Rogue *rogue, Rig *rig, int address, const char *name) {
    rogue_connect(rogue, rig, address);
    Login login = {.rules_version = RULES_VERSION};
    snprintf(login.name, sizeof login.name, "%s", name);
    rogue_send(rogue, MESSAGE_LOGIN, &login);
    rogue_run(rogue, MILLISECONDS(10));
}

void rogue_destroy(Rogue *rogue) {
    rogue->host->receiver.receive = NULL;
    connection_destroy(rogue->connection);
    unpacker_destroy(&rogue->unpacker);
}

void rogue_send(Rogue *rogue, MessageType type, const void *body) {
    uint8_t bytes[MAX_DATAGRAM];
    Writer writer = writer_make(bytes, sizeof bytes);
    message_write(&writer, type, body);
    rogue_send_bytes(rogue, bytes, writer.size);
}

void rogue_send_bytes(Rogue *rogue, const void *bytes, size_t size) {
    connection_send_reliable(rogue->connection, rig_now(rogue->rig), bytes, size);
}

void rogue_run(Rogue *rogue, Micros span) {
    Micros end = rig_now(rogue->rig) + span;
    while (rig_now(rogue->rig) < end) {
        rig_step(rogue->rig, earlier_of(end, rig_now(rogue->rig) + MILLISECONDS(10)));
        connection_update(rogue->connection, rig_now(rogue->rig));
    }
}

CloseReason rogue_close_reason(const Rogue *rogue) {
    const ConnectionStatus *status = connection_status(rogue->connection);
    return status->state == CONNECTION_CLOSED ? status->reason : CLOSE_REASON_COUNT;
}
