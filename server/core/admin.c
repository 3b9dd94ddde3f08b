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

// NULL after telling the admin why not.
static Session *find_target(const Request *request, int32_t id) {
    int cursor = 0;
    for (Session *other; (other = session_next_online(request->server, &cursor));) {
        if (other->person.id == id && other->is_admin) {
            refuse(request, "An admin cannot be kicked or banned.");
            return NULL;
        }
        if (other->person.id == id) {
            return other;
        }
    }
    refuse(request, "That player is no longer connected.");
    return NULL;
}

void request_kick(const Request *request) {
    Session *target = find_target(request, request->body->number);
    if (target) {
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

void request_ban(const Request *request) {
    Server *server = request->server;
    const Session *target = find_target(request, request->body->ban.id);
    if (!target) {
        return;
    }
    Ban ban = {.key = target->person.key, .has_address = request->body->ban.address_too};
    memcpy(ban.name, target->person.name, sizeof ban.name);
    if (ban.has_address) {
        NetAddress address = session_link(server, target).address;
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
