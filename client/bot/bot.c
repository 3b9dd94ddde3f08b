#include "client/bot/bot.h"

#include "client/core/party.h"
#include "common/ai/targeting.h"

#include <sodium.h>

#define REQUEST_INTERVAL SECONDS(1)

void bot_init(Bot *bot, Remote *remote, const RoomRequest *room_request, Strength strength) {
    *bot = (Bot){.remote = remote, .room_request = *room_request};
    brain_init(&bot->brain, strength, randombytes_random());
}

const ClientState *bot_state(const Bot *bot) {
    const Client *client = bot->remote ? remote_client(bot->remote) : NULL;
    return client ? client_state(client) : NULL;
}

static void give_up(Bot *bot, const char *why) {
    bot->error = why;
    bot->has_given_up = true;
}

static bool is_temporary(NoticeKind denial) {
    return denial == NOTICE_NOTHING_TO_WATCH || denial == NOTICE_TOO_FAST || denial == NOTICE_BUSY;
}

static bool may_request(Bot *bot, Micros now) {
    if (now < bot->next_request) {
        return false;
    }
    bot->next_request = now + REQUEST_INTERVAL;
    return true;
}

static void find_room(Bot *bot, Client *client, Micros now) {
    const ClientState *state = client_state(client);
    if (state->denied) {
        bot->error = state->denial.text;
    }
    if (state->denied && !is_temporary(state->denial.kind)) {
        give_up(bot, state->denial.text);
    } else if (may_request(bot, now)) {
        client_enter_room(client, &bot->room_request);
    }
}

static void choose_target(Bot *bot, Client *client, Micros now) {
    const PartyState *party = client_party(client);
    if (party && party->own != NO_BOARD && party_is_in(&party->party, party->own) &&
        may_request(bot, now)) {
        client_party_set_targeting(
            client, targeting_choose(bot->brain.strength, &party->party, party->own));
    }
}

static void follow_lobby(Bot *bot, Client *client, Micros now, bool may_start) {
    const ClientState *state = client_state(client);
    if (state->stage != CLIENT_ONLINE) {
        bot->error = remote_is_refused(bot->remote)
                         ? "Nothing listens on that port. Check it, and that the server runs."
                         : state->failure_text;
        bot->has_given_up = state->stage == CLIENT_FAILED;
    } else if (state->in_room) {
        bot->has_joined = true;
        bot->error = NULL;
        const MemberInfo *self = client_member(client);
        // A party's next round starts by itself, after everyone has seen the podium.
        bool is_podium =
            state->room.settings.mode == MODE_PARTY && state->room.stage == ROOM_RESULTS;
        bool awaited = self && self->seat != NO_SEAT && !self->ready && !is_podium;
        if (awaited && may_start && state->room.stage != ROOM_PLAYING && may_request(bot, now)) {
            client_set_ready(client, true);
        }
        choose_target(bot, client, now);
    } else if (!state->entering) {
        find_room(bot, client, now);
    }
}

void bot_frame(Bot *bot, Micros now, bool may_start) {
    const char *failure = bot->remote ? remote_error(bot->remote) : "Out of memory.";
    if (failure) {
        give_up(bot, failure);
    }
    Client *client = bot->has_given_up ? NULL : remote_client(bot->remote);
    if (!client) {
        return;
    }
    remote_collect(bot->remote);
    const View *view = client_view(client);
    Input intent = {0};
    if (view && view->seat != NO_SEAT) {
        intent = brain_think(&bot->brain, &view->scene, view->seat);
    }
    client_update(client, now, (Input[MAX_LOCAL_PLAYERS]){intent});
    follow_lobby(bot, client, now, may_start);
}
