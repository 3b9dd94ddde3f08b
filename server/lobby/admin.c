// What an admin can do to the people on the server.
#include "server/lobby/requests.h"

#include "common/base/address.h"

#include <stdio.h>
#include <string.h>

static void log_action(const Request *request, const char *verb, const char *name) {
    server_log(request->server, SERVER_LOG_INFO, "admin", "%s %s %s", request->user->identity.name,
               verb, name);
}

static User *find_online(const Server *server, int32_t id) {
    int cursor = 0;
    User *user = user_next_online(server, &cursor);
    while (user && user->identity.id != id) {
        user = user_next_online(server, &cursor);
    }
    return user;
}

void request_kick(const Request *request) {
    User *target = find_online(request->server, request->body->number);
    if (!target) {
        request_refuse(request, NOTICE_NOT_ALLOWED, "That player is no longer connected.");
    } else if (target->is_admin) {
        request_refuse(request, NOTICE_NOT_ALLOWED, "An admin cannot be kicked.");
    } else {
        char text[CHAT_SIZE];
        snprintf(text, sizeof text, "You kicked %s.", target->identity.name);
        user_notify(request->server, request->user, NOTICE_DONE, text);
        log_action(request, "kicked", target->identity.name);
        user_close(request->server, target, CLOSE_KICKED);
    }
}

// The queue tells the admin once it is saved. False after saying that it cannot be.
static bool store_ban(const Request *request, WriteKind kind, const Ban *ban) {
    Write write = {.kind = kind, .ban = *ban};
    bool queued = write_queue_add(request->server, &write, request->user->peer);
    if (!queued) {
        request_refuse(request, NOTICE_NOT_ALLOWED,
                       "The server cannot save anything at the moment.");
    }
    return queued;
}

static void impose_ban(const Request *request, const Identity *identity, NetAddress address) {
    Server *server = request->server;
    Ban ban = {.key = identity->key, .has_address = request->body->ban.address_too};
    memcpy(ban.name, identity->name, sizeof ban.name);
    if (ban.has_address) {
        ban.address = address_group(&address);
    }
    if (server->bans.count == MAX_BANS && !bans_find(&server->bans, &ban.key)) {
        request_refuse(request, NOTICE_NOT_ALLOWED, "The list of bans is full.");
    } else if (store_ban(request, WRITE_BAN, &ban)) {
        bans_add(&server->bans, &ban);
        log_action(request, "banned", ban.name);
        ban_enforce(server, &ban);
    }
}

void request_ban(const Request *request) {
    const Server *server = request->server;
    const User *online = find_online(server, request->body->ban.id);
    const Departure *gone = departures_find(&server->departures, request->body->ban.id);
    if (online && online->is_admin) {
        request_refuse(request, NOTICE_NOT_ALLOWED, "An admin cannot be banned.");
    } else if (online) {
        impose_ban(request, &online->identity, user_link(server, online).address);
    } else if (gone) {
        impose_ban(request, &gone->identity, gone->address);
    } else {
        request_refuse(request, NOTICE_NOT_ALLOWED, "That player left too long ago.");
    }
}

void request_unban(const Request *request) {
    const PublicKey *key = &request->body->key;
    const Ban *ban = bans_find(&request->server->bans, key);
    if (!ban) {
        request_refuse(request, NOTICE_NOT_ALLOWED, "That key is not banned.");
    } else if (store_ban(request, WRITE_UNBAN, ban)) {
        char text[KEY_TEXT_SIZE];
        key_format(key, text);
        log_action(request, "lifted the ban on", text);
        bans_remove(&request->server->bans, key);
    }
}

void request_announce(const Request *request) {
    const char *text = request->body->text;
    if (text[0]) {
        server_notify_all(request->server, NOTICE_ANNOUNCEMENT, text);
        server_log(request->server, SERVER_LOG_INFO, "admin", "%s announced: %s",
                   request->user->identity.name, text);
    }
}
