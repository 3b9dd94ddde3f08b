// Any authentic packets, to a link that sends every message back.
#include "protocol/transport/link.h"
#include "tests/fuzz/script.h"

#include <string.h>

// A step's action is a packet type, from FIRST_SEALED_PACKET, plus 16 for each 100 ms to wait.
enum {
    TYPES = 16
};

static void record(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    (void)route;
    Packet packet;
    REQUIRE(packet_open(context, bytes, size, &packet) == OPEN_OK);
    seed_add_step(packet.type % TYPES, packet.payload, packet.size);
}

void write_seeds(void) {
    static const uint8_t message[2 * MAX_PAYLOAD];
    ReceiveCipher receive_cipher = {0};
    Link link;
    link = (Link){.sender = {record, &receive_cipher}};
    link_start(&link, 0);
    link_send(&link, message, sizeof message);
    seed_save();
    link_send_reliable(&link, 0, message, sizeof message);
    seed_save();
    for (int i = 0; i < 40; i++) {
        link_send_packet(&link, &link.route, PACKET_SEGMENT, (uint8_t[]){(uint8_t)i, 0, 1, 'x'}, 4);
    }
    link_send_packet(&link, &link.route, PACKET_ACK, (uint8_t[ACK_SIZE]){1, 0, 6}, ACK_SIZE);
    link_send(&link, message, 5);
    link_ping(&link, 0);
    link_close(&link, CLOSE_KICKED, "Bye");
    seed_save();
    link_destroy(&link);
}

static void check_size(void *context, const Route *route, const uint8_t *bytes, size_t size) {
    (void)context;
    (void)route;
    REQUIRE(packet_is_sealed(bytes, size));
}

static void send_back(void *context, Micros now, Delivery message) {
    if (message.reliable) {
        REQUIRE(message.size <= MAX_RELIABLE_SIZE);
        link_send_reliable(context, now, message.bytes, message.size);
    } else {
        REQUIRE(link_send(context, message.bytes, message.size));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    Link link;
    Micros now = 0;
    link = (Link){.sender.send = check_size, .deliver = send_back, .context = &link};
    link_start(&link, now);
    Packet packet = {0};
    Script script = {bytes, bytes + size};
    for (Step step = {0}; script_next(&script, &step); packet.counter++) {
        packet.type = FIRST_SEALED_PACKET + step.action % TYPES;
        packet.size = step.size < MAX_PAYLOAD ? step.size : MAX_PAYLOAD;
        memcpy(packet.payload, step.bytes, packet.size);
        link_receive(&link, now, &packet);
        now += MILLISECONDS(100) * (step.action / TYPES);
        link_update(&link, now);
        REQUIRE(link_deadline(&link) > now && link.outgoing.backlog <= MAX_RELIABLE_BACKLOG);
    }
    link_destroy(&link);
    return 0;
}
