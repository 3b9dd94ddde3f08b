// What an admin can do to the people on the server.
#include "server/core/requests.h"

#include "protocol/address.h"

#include <stdio.h>
#include <string.h>

static void refuse(const Request *request, const char *text) {
    session_notify(request->server, request->session, NOTICE_NOT_ALLOWED, text);
}

static void report(const Request *request, const char *verb, const char *name) {
    char text[CHAT_SIZE];
    snprintf(text, sizeof text, "You %s %s.", verb, name);
    session_notify(request->server, request->session, NOTICE_DONE, text);
    server_log(request->server, SERVER_LOG_INFO, "admin", "%s %s %s", request->session->person.name,
               verb, name);
}

static Session *find_online(const Server *server, int32_t id) {
    int cursor = 0;
    Session *session = session_next_online(server, &cursor);
    while (session && session->person.id != id) {
        session = session_next_online(server, &cursor);
    }
    return session;
}

void request_kick(const Request *request) {
    Session *target = find_online(request->server, request->body->number);
    if (!target) {
        refuse(request, "That player is no longer connected.");
    } else if (target->is_admin) {
        refuse(request, "An admin cannot be kicked.");
    } else {
        report(request, "kicked", target->person.name);
        session_close(request->server, target, CLOSE_KICKED);
    }
}

// Every connection that a ban covers goes, even one that is still logging in.
static void enforce(Server *server, const Ban *ban) {
    for (int i = 0; i < server->sessions_end; i++) {
        Session *session = server->sessions[i];
        if (!session || session->stage == SESSION_NEW || session->is_admin) {
            continue;
        }
        NetAddress address = session_link(server, session).address;
        if (ban_covers(ban, &session->person.key, &address)) {
            session_close(server, session, CLOSE_BANNED);
        }
    }
}

static void impose_ban(const Request *request, const Person *person, NetAddress address) {
    Server *server = request->server;
    Ban ban = {.key = person->key, .has_address = request->body->ban.address_too};
    memcpy(ban.name, person->name, sizeof ban.name);
    if (ban.has_address) {
        ban.address = address_group(&address);
    }
    if (!bans_add(&server->bans, &ban)) {
        refuse(request, "The list of bans is full.");
        return;
    }
    const ServerHooks *hooks = &server->config.hooks;
    if (hooks->ban_added) {
        hooks->ban_added(hooks->context, &ban);
    }
    report(request, "banned", ban.name);
    enforce(server, &ban);
}

void request_ban(const Request *request) {
    const Server *server = request->server;
    const Session *online = find_online(server, request->body->ban.id);
    const Departure *gone = departures_find(&server->departures, request->body->ban.id);
    if (online && online->is_admin) {
        refuse(request, "An admin cannot be banned.");
    } else if (online) {
        impose_ban(request, &online->person, session_link(server, online).address);
    } else if (gone) {
        impose_ban(request, &gone->person, gone->address);
    } else {
        refuse(request, "That player left too long ago.");
    }
}

void request_unban(const Request *request) {
    const PublicKey *key = &request->body->key;
    if (!bans_remove(&request->server->bans, key)) {
        refuse(request, "That key is not banned.");
        return;
    }
    const ServerHooks *hooks = &request->server->config.hooks;
    if (hooks->ban_removed) {
        hooks->ban_removed(hooks->context, key);
    }
    char text[KEY_TEXT_SIZE];
    key_format(key, text);
    report(request, "lifted the ban on", text);
}

void request_announce(const Request *request) {
    const char *text = request->body->text;
    if (text[0]) {
        server_notify_all(request->server, NOTICE_ANNOUNCEMENT, text);
        server_log(request->server, SERVER_LOG_INFO, "admin", "%s announced: %s",
                   request->session->person.name, text);
    }
}
