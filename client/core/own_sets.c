#include "client/core/own_sets.h"

#include "client/core/client_internal.h"

#include <stdio.h>
#include <string.h>

// How long one part may occupy the link, and so delay a snapshot or a line of chat.
#define PART_TIME MILLISECONDS(80)

enum {
    SMALLEST_PART = 256,
    FIRST_PART = 512,
};

static void pace_start(Client *client, PartPace *pace) {
    *pace = (PartPace){.size = FIRST_PART, .sent_at = client->now, .quickest = NEVER};
}

// Call when an answer has come, and the next message is about to go.
static void pace_follow(Client *client, PartPace *pace) {
    Micros elapsed = client->now - pace->sent_at;
    if (pace->quickest != NEVER) {
        Micros on_link = later_of(elapsed - pace->quickest, PART_TIME / 2);
        int32_t fitting = (int32_t)(pace->size * PART_TIME / earlier_of(on_link, 2 * PART_TIME));
        pace->size = fixed_clamp(fitting, SMALLEST_PART, MAX_SET_PART_SIZE);
    }
    pace->quickest = earlier_of(pace->quickest, elapsed);
    pace->sent_at = client->now;
}

static void stop_upload(Client *client) {
    client->own_sets.purpose = UPLOAD_FOR_NOTHING;
    client->state.upload = (Transferred){0};
    client->changed = true;
}

static void fail_upload(Client *client, const char *text) {
    Notice notice = {.kind = NOTICE_BAD_SETTINGS};
    snprintf(notice.text, sizeof notice.text, "%s", text);
    bool is_denial = client->own_sets.purpose == UPLOAD_FOR_NEW_ROOM;
    stop_upload(client);
    client_add_notice(client, is_denial ? CLIENT_EVENT_DENIED : CLIENT_EVENT_NOTICE, &notice);
    if (is_denial) {
        room_entry_on_denial(client, &notice);
    }
}

static void start_upload(Client *client, UploadPurpose purpose) {
    OwnSets *own = &client->own_sets;
    own->purpose = purpose;
    own->is_accepted = false;
    if (!(client->state.welcome.capabilities & CAPABILITY_OWN_SETS)) {
        fail_upload(client, "This server is too old to take your own level set.");
        return;
    }
    SetOffer offer = set_offer_make(own->brought);
    client->state.upload = (Transferred){.total = offer.size};
    client->changed = true;
    pace_start(client, &own->upload_pace);
    client_send(client, MESSAGE_OFFER_SET, &offer);
}

void client_cancel_upload(Client *client) {
    if (client->own_sets.purpose == UPLOAD_FOR_NOTHING) {
        return;
    }
    if (client->state.stage == CLIENT_ONLINE) {
        client_send(client, MESSAGE_OFFER_SET, &(SetOffer){0}); // frees the server's memory
    }
    fail_upload(client, "The level set was not sent.");
}

void client_bring_set(Client *client, OwnSet *set) {
    OwnSets *own = &client->own_sets;
    if (own->brought != set) {
        client_cancel_upload(client);
    }
    own_set_retain(set);
    own_set_release(own->brought);
    own->brought = set;
}

// The server takes settings only between matches.
static void apply_change(Client *client) {
    OwnSets *own = &client->own_sets;
    if (client->state.room.stage == ROOM_PLAYING) {
        return;
    }
    stop_upload(client);
    client_configure_room(client, &own->settings);
    if (own->starts) {
        client_start_match(client);
    }
}

static void on_accepted(Client *client) {
    OwnSets *own = &client->own_sets;
    own->is_accepted = true;
    if (own->purpose == UPLOAD_FOR_NEW_ROOM) {
        stop_upload(client);
        room_entry_send_create(client);
        return;
    }
    if (client->state.room.stage == ROOM_PLAYING) {
        client_end_match(client);
    }
    apply_change(client);
}

static bool owns_room(const ClientState *state) {
    return state->in_room && state->room.owner == state->welcome.id;
}

void client_change_set(Client *client, OwnSet *set, const RoomSettings *settings, bool start) {
    assert(settings->own_set == set->id);
    OwnSets *own = &client->own_sets;
    const RoomState *room = &client->state.room;
    if (!owns_room(&client->state)) {
        client_add_notice(
            client, CLIENT_EVENT_NOTICE,
            &(Notice){NOTICE_NOT_ALLOWED, .text = "Only the room's owner can change its levels."});
        return;
    }
    if (own->purpose == UPLOAD_FOR_THIS_ROOM) {
        stop_upload(client); // a newer version overtakes it
    }
    client_bring_set(client, set);
    own->settings = *settings;
    own->starts = start;
    own->purpose = UPLOAD_FOR_THIS_ROOM;
    if (client->state.stage != CLIENT_ONLINE) {
        own->is_accepted = false; // own_sets_on_welcome sends it
    } else if (room->settings.own_set == set->id && room->level_count > 0) {
        on_accepted(client);
    } else {
        start_upload(client, UPLOAD_FOR_THIS_ROOM);
    }
}

bool own_sets_precede_request(Client *client) {
    const RoomRequest *request = &client->room_request;
    const OwnSet *set = client->own_sets.brought;
    stop_upload(client);
    if (request->kind != REQUEST_CREATE || !set || request->settings.own_set != set->id) {
        return false;
    }
    start_upload(client, UPLOAD_FOR_NEW_ROOM);
    return true;
}

void own_sets_on_status(Client *client, const MessageBody *body) {
    OwnSets *own = &client->own_sets;
    const UploadStatus *status = &body->upload_status;
    Transferred *progress = &client->state.upload;
    if (own->purpose == UPLOAD_FOR_NOTHING || status->id != own->brought->id) {
        return;
    }
    if (status->stage == UPLOAD_REFUSED) {
        fail_upload(client, status->text);
    } else if (own->is_accepted || status->received != progress->done) {
        return; // it answers an earlier offer of the same set
    } else if (status->stage == UPLOAD_ACCEPTED) {
        on_accepted(client);
    } else {
        pace_follow(client, &own->upload_pace);
        SetPart part;
        set_part_fill(&part, own->brought, progress->done, own->upload_pace.size);
        progress->done += part.size;
        client_send(client, MESSAGE_UPLOAD_PART, &part);
    }
}

static void ask_for_part(Client *client, int32_t size) {
    SetPartQuery query = {client->own_sets.fetching, client->state.download.done, size};
    client_send(client, MESSAGE_ASK_SET_PART, &query);
}

static void stop_fetching(Client *client) {
    client->own_sets.fetching = 0;
    client->state.download = (Transferred){0};
}

static void fail_fetching(Client *client, const char *cause) {
    Notice notice = {.kind = NOTICE_OTHER};
    snprintf(notice.text, sizeof notice.text, "The level set could not be fetched: %s.", cause);
    stop_fetching(client);
    client_add_notice(client, CLIENT_EVENT_NOTICE, &notice);
}

void client_fetch_set(Client *client) {
    OwnSets *own = &client->own_sets;
    ClientState *state = &client->state;
    if (own->fetching || state->stage != CLIENT_ONLINE || !state->in_room ||
        !state->room.settings.own_set) {
        return;
    }
    own_set_release(own->fetched);
    own->fetched = NULL;
    own->fetching = state->room.settings.own_set;
    state->download = (Transferred){.total = 1};
    pace_start(client, &own->download_pace);
    ask_for_part(client, 1); // which measures the bare round trip
}

const OwnSet *client_fetched_set(const Client *client) {
    const OwnSet *set = client->own_sets.fetched;
    return set && set->levels ? set : NULL;
}

const OwnSet *client_room_set(const Client *client) {
    const OwnSet *held[] = {client->own_sets.brought, client_fetched_set(client)};
    const ClientState *state = client_state(client);
    for (size_t i = 0; state->in_room && i < sizeof held / sizeof held[0]; i++) {
        if (held[i] && held[i]->id == state->room.settings.own_set) {
            return held[i];
        }
    }
    return NULL;
}

// Only what reads as a level set is handed on, whatever the server sends.
static void finish_fetching(Client *client) {
    OwnSet *set = client->own_sets.fetched;
    while (own_set_read(set)) {
    }
    if (set->levels) {
        stop_fetching(client);
        client_add_event(client, (ClientEvent){.kind = CLIENT_EVENT_SET_FETCHED});
    } else {
        fail_fetching(client, set->file.error);
    }
}

void own_sets_on_part(Client *client, const MessageBody *body) {
    OwnSets *own = &client->own_sets;
    const SetPart *part = &body->set_part;
    const SetOffer *whole = &part->whole;
    Transferred *progress = &client->state.download;
    if (part->id != own->fetching || part->offset != progress->done) {
        return;
    }
    if (!own->fetched && whole->size > 0 && whole->size <= MAX_LEVEL_FILE_SIZE) {
        own->fetched = own_set_create(part->id, whole->name, whole->mode, (size_t)whole->size);
        progress->total = whole->size;
    }
    if (!own->fetched || part->size == 0 || part->size > progress->total - progress->done) {
        fail_fetching(client, "the room no longer has that version");
        return;
    }
    memcpy(own->fetched->text + part->offset, part->bytes, (size_t)part->size);
    progress->done += part->size;
    if (progress->done == progress->total) {
        finish_fetching(client);
    } else {
        pace_follow(client, &own->download_pace);
        ask_for_part(client, own->download_pace.size);
    }
}

void own_sets_on_welcome(Client *client) {
    OwnSets *own = &client->own_sets;
    if (own->purpose == UPLOAD_FOR_THIS_ROOM) {
        start_upload(client, UPLOAD_FOR_THIS_ROOM);
    } else {
        stop_upload(client); // the request for a room is made again
    }
    if (own->fetching) {
        ask_for_part(client, own->download_pace.size);
    }
}

void own_sets_on_room(Client *client) {
    if (client->own_sets.purpose != UPLOAD_FOR_THIS_ROOM) {
        return;
    }
    if (!owns_room(&client->state)) {
        client_cancel_upload(client);
    } else if (client->own_sets.is_accepted) {
        apply_change(client);
    }
}

void own_sets_on_left_room(Client *client) {
    if (client->own_sets.purpose == UPLOAD_FOR_THIS_ROOM) {
        client_cancel_upload(client);
    }
    stop_fetching(client);
}

void own_sets_destroy(OwnSets *own) {
    own_set_release(own->brought);
    own_set_release(own->fetched);
}
