#include "server/lobby/transfers.h"

#include "common/base/address.h"
#include "server/lobby/requests.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// An upload that has neither grown nor been given to a room for this long is dropped.
#define UPLOAD_TIMEOUT SECONDS(30)
#define SLICE_INTERVAL MILLISECONDS(1)

enum {
    SLICE_SIZE = 4096, // of text, read between one update's ticks and the next's
    ADDRESS_SHARES = 4,
    KIB = 1024,
};

static const Rate OFFER_RATE = {SECONDS(2), 10};
// Each token is a KiB, in either direction. One connection stays within the gateway's packet rate.
static const Rate CONNECTION_RATE = {SECONDS(1) / 64, 192};
static const Rate ADDRESS_RATE = {SECONDS(1) / 512, 2048};
static const Rate SERVER_RATE = {SECONDS(1) / 2048, 2048};

// What one user sends and fetches. It lasts until there is nothing to do, and its rates have
// recovered.
struct Transfer {
    Transfer *next;
    User *user;
    Bucket offers, bytes;

    OwnSet *upload; // or NULL
    NetAddress upload_address;
    int32_t received;
    Micros status_at; // when the answer to its last message is due, or NEVER
    Micros expires_at;

    SetPartQuery query;
    Micros part_at; // when the answer to `query` is due, or NEVER
};

// NULL if memory is short.
static Transfer *transfer_of(Server *server, User *user) {
    if (!user->transfer && (user->transfer = malloc(sizeof(Transfer)))) {
        *user->transfer = (Transfer){
            .next = server->transfers.first, .user = user, .status_at = NEVER, .part_at = NEVER};
        server->transfers.first = user->transfer;
    }
    server->transfers.due = server->now;
    return user->transfer;
}

void transfers_drop_upload(User *user) {
    if (user->transfer) {
        own_set_release(user->transfer->upload);
        user->transfer->upload = NULL;
        user->transfer->status_at = NEVER;
    }
}

static void remove_transfer(Transfer **place) {
    Transfer *transfer = *place;
    *place = transfer->next;
    own_set_release(transfer->upload);
    transfer->user->transfer = NULL;
    free(transfer);
}

void transfers_forget_user(Server *server, User *user) {
    for (Transfer **place = &server->transfers.first; user->transfer; place = &(*place)->next) {
        if (*place == user->transfer) {
            remove_transfer(place);
            return;
        }
    }
}

void transfers_destroy(Transfers *transfers) {
    while (transfers->first) {
        remove_transfer(&transfers->first);
    }
}

OwnSet *transfers_upload(const User *user, int32_t id) {
    OwnSet *set = user->transfer ? user->transfer->upload : NULL;
    return set && set->id == id && set->levels ? set : NULL;
}

// Counts the bytes against every rate, and returns when they all allow them.
static Micros reserve_bytes(Server *server, Transfer *transfer, int32_t size) {
    int tokens = fixed_max(1, (size + KIB - 1) / KIB);
    Micros at =
        later_of(bucket_reserve(&transfer->bytes, CONNECTION_RATE, tokens, server->now),
                 bucket_reserve(&server->transfers.bucket, SERVER_RATE, tokens, server->now));
    if (server->config.max_per_address > 0) {
        Bucket *bucket = address_bucket(&server->transfers.by_address, &transfer->user->address);
        at = later_of(at, bucket_reserve(bucket, ADDRESS_RATE, tokens, server->now));
    }
    return at;
}

// Always returns false.
PRINTF_LIKE(4, 5)
static bool refuse(Server *server, User *user, int32_t id, const char *format, ...) {
    UploadStatus status = {.id = id, .stage = UPLOAD_REFUSED};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(status.text, sizeof status.text, format, arguments);
    va_end(arguments);
    user_send(server, user, MESSAGE_UPLOAD_STATUS, &status);
    transfers_drop_upload(user);
    return false;
}

static SetMemory count_memory(const Server *server, const NetAddress *group) {
    SetMemory used = room_sets_memory(server, group);
    for (const Transfer *other = server->transfers.first; other; other = other->next) {
        set_memory_add(&used, other->upload, address_equal(&other->upload_address, group));
    }
    return used;
}

static bool has_memory(Server *server, User *user, const SetOffer *offer) {
    NetAddress group = address_group(&user->address);
    SetMemory used = count_memory(server, &group);
    size_t needed = own_set_most_memory((size_t)offer->size);
    size_t limit = server->config.own_set_memory;
    if (server->config.max_per_address > 0 && !user->is_host &&
        used.of_address + needed > limit / ADDRESS_SHARES) {
        return refuse(server, user, offer->id,
                      "The level sets from one address may take %zu KiB of this server's memory, "
                      "and this one would pass that. Close a room first.",
                      limit / ADDRESS_SHARES / KIB);
    }
    return used.total + needed <= limit ||
           refuse(server, user, offer->id,
                  "The %zu KiB that this server keeps for players' level sets are in use. Try "
                  "again later.",
                  limit / KIB);
}

static bool may_upload(Server *server, User *user, const SetOffer *offer) {
    int largest = user->is_host ? MAX_LEVEL_FILE_SIZE : MAX_UPLOAD_SIZE;
    if (server->config.own_set_memory == 0) {
        return refuse(server, user, offer->id,
                      "This server's host has turned off players' own level sets.");
    }
    if (offer->size > largest) {
        return refuse(server, user, offer->id,
                      "This server takes a level set of up to %d KiB, and this one has %d KiB.",
                      largest / KIB, (offer->size - 1) / KIB + 1);
    }
    if (!transfer_of(server, user)) {
        return refuse(server, user, offer->id, "The server is out of memory.");
    }
    if (!bucket_take(&user->transfer->offers, OFFER_RATE, server->now)) {
        return refuse(server, user, offer->id,
                      "You can send %d level sets at once, and then one every %d seconds.",
                      OFFER_RATE.burst, (int)(OFFER_RATE.interval / SECONDS(1)));
    }
    return has_memory(server, user, offer);
}

void request_offer_set(const Request *request) {
    Server *server = request->server;
    User *user = request->user;
    const SetOffer *offer = &request->body->set_offer;
    transfers_drop_upload(user);
    if (offer->id == 0 || !may_upload(server, user, offer)) {
        return;
    }
    Transfer *transfer = user->transfer;
    transfer->upload = own_set_create(offer->id, offer->name, offer->mode, (size_t)offer->size);
    if (!transfer->upload) {
        refuse(server, user, offer->id, "The server is out of memory.");
        return;
    }
    transfer->upload_address = address_group(&user->address);
    transfer->received = 0;
    transfer->status_at = server->now;
}

void request_upload_part(const Request *request) {
    Server *server = request->server;
    Transfer *transfer = request->user->transfer;
    const SetPart *part = &request->body->set_part;
    OwnSet *set = transfer ? transfer->upload : NULL;
    if (!set || set->id != part->id) {
        refuse(server, request->user, part->id, "The level set must be offered before it is sent.");
    } else if (transfer->status_at != NEVER) {
        refuse(server, request->user, part->id, "A level set is sent one part at a time.");
    } else if (part->offset != transfer->received || part->size == 0 ||
               (size_t)part->size > set->size - (size_t)part->offset) {
        refuse(server, request->user, part->id, "That is not the next part of the level set.");
    } else {
        memcpy(set->text + part->offset, part->bytes, (size_t)part->size);
        transfer->received += part->size;
        transfer->status_at = reserve_bytes(server, transfer, part->size);
        server->transfers.due = earlier_of(server->transfers.due, transfer->status_at);
    }
}

// A question that comes before the last is answered takes its place, and is not counted again.
void request_set_part(const Request *request) {
    Transfer *transfer = transfer_of(request->server, request->user);
    if (!transfer) {
        return;
    }
    SetPartQuery query = request->body->set_part_query;
    if (transfer->part_at == NEVER) {
        transfer->part_at = reserve_bytes(request->server, transfer, query.size);
    } else {
        query.size = fixed_min(query.size, transfer->query.size);
    }
    transfer->query = query;
}

static void send_part(Server *server, Transfer *transfer) {
    const SetPartQuery *query = &transfer->query;
    const OwnSet *set = transfer->user->room ? transfer->user->room->own.set : NULL;
    SetPart part = {.id = query->id, .offset = query->offset};
    if (set && set->id == query->id && (size_t)query->offset <= set->size) {
        set_part_fill(&part, set, query->offset, query->size);
    }
    user_send(server, transfer->user, MESSAGE_SET_PART, &part);
    transfer->part_at = NEVER;
}

static void send_status(Server *server, Transfer *transfer) {
    const OwnSet *set = transfer->upload;
    UploadStatus status = {.id = set->id,
                           .stage = set->levels ? UPLOAD_ACCEPTED : UPLOAD_WANTS_MORE,
                           .received = transfer->received};
    user_send(server, transfer->user, MESSAGE_UPLOAD_STATUS, &status);
    transfer->status_at = NEVER;
    transfer->expires_at = server->now + UPLOAD_TIMEOUT;
}

static void read_slice(Server *server, Transfer *transfer) {
    OwnSet *set = transfer->upload;
    size_t end = set->read_size + SLICE_SIZE;
    while (own_set_read(set) && set->read_size < end) {
    }
    if (set->levels) {
        send_status(server, transfer);
    } else if (set->file.error[0]) {
        refuse(server, transfer->user, set->id, "\"%s\" cannot be played: %s.", set->name,
               set->file.error);
    }
}

static bool is_complete(const Transfer *transfer) {
    return (size_t)transfer->received == transfer->upload->size;
}

// Returns when it next needs attention, apart from reading.
static Micros serve(Server *server, Transfer *transfer) {
    if (server->now >= transfer->part_at) {
        send_part(server, transfer);
    }
    if (server->now >= transfer->status_at && !is_complete(transfer)) {
        send_status(server, transfer);
    }
    if (transfer->upload && transfer->status_at == NEVER && server->now >= transfer->expires_at) {
        refuse(server, transfer->user, transfer->upload->id,
               "The level set was dropped, after %d seconds in which nothing was done with it.",
               (int)(UPLOAD_TIMEOUT / SECONDS(1)));
    }
    if (!transfer->upload && transfer->part_at == NEVER) {
        return later_of(transfer->offers.full_at, transfer->bytes.full_at);
    }
    Micros upload_at = transfer->status_at != NEVER ? transfer->status_at : transfer->expires_at;
    return earlier_of(transfer->part_at, transfer->upload ? upload_at : NEVER);
}

Micros transfers_update(Server *server) {
    Transfers *transfers = &server->transfers;
    if (!transfers->first || server->now < transfers->due) {
        return transfers->first ? transfers->due : NEVER;
    }
    transfers->due = NEVER;
    Transfer *longest_unread = NULL;
    for (Transfer **place = &transfers->first; *place;) {
        Transfer *transfer = *place;
        Micros due = serve(server, transfer);
        if (due <= server->now && !transfer->upload) {
            remove_transfer(place);
            continue;
        }
        if (due <= server->now && (!longest_unread || due < longest_unread->status_at)) {
            longest_unread = transfer;
        }
        transfers->due = earlier_of(transfers->due, later_of(due, server->now + SLICE_INTERVAL));
        place = &transfer->next;
    }
    if (longest_unread) {
        read_slice(server, longest_unread);
    }
    return transfers->due;
}
