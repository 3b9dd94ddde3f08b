#include "server/lobby/ban_loading.h"

#include "server/lobby/requests.h"

#include <stdlib.h>
#include <string.h>

#define LOAD_INTERVAL SECONDS(2)
#define LONGEST_LOGIN_WAIT MILLISECONDS(500)

Micros ban_loading_update(Server *server) {
    BanLoading *loading = &server->ban_loading;
    const ServerHooks *hooks = &server->config.hooks;
    bool urgent = loading->wanted || loading->retry.failing;
    if (!hooks->load_bans || (!urgent && server->player_count == 0)) {
        return NEVER;
    }
    Micros due =
        later_of(retry_due(&loading->retry), urgent ? 0 : loading->asked_at + LOAD_INTERVAL);
    if (server->now < due) {
        return due;
    }
    loading->retry.busy = true;
    loading->wanted = false;
    loading->asked_at = server->now;
    hooks->load_bans(hooks->context);
    return NEVER;
}

bool bans_are_fresh(Server *server, Micros since) {
    BanLoading *loading = &server->ban_loading;
    if (!server->config.hooks.load_bans || loading->retry.failing || loading->loaded_at >= since ||
        server->now - since >= LONGEST_LOGIN_WAIT) {
        return true;
    }
    loading->wanted |= loading->asked_at < since;
    return false;
}

bool bans_are_known(const Server *server) {
    return !server->config.hooks.load_bans || server->config.has_host ||
           server->ban_loading.has_list;
}

void ban_enforce(Server *server, const Ban *ban) {
    for (int i = 0; i < server->users_end; i++) {
        User *user = server->users[i];
        if (!user || user->login == LOGIN_EXPECTED || user->is_admin) {
            continue;
        }
        NetAddress address = user_link(server, user).address;
        if (ban_covers(ban, &user->identity.key, &address)) {
            user_close(server, user, CLOSE_BANNED);
        }
    }
}

static int compare_bans(const void *a, const void *b) {
    const Ban *left = a;
    const Ban *right = b;
    int order = memcmp(&left->key, &right->key, sizeof left->key);
    return order ? order : memcmp(left->address.ip, right->address.ip, sizeof left->address.ip);
}

static void replace_bans(Server *server, const Ban *bans, int count) {
    Bans old = server->bans;
    if (!bans_copy(&server->bans, bans, count)) {
        server_log(server, SERVER_LOG_WARNING, "memory", "no memory for the new list of bans");
        return;
    }
    for (const QueuedWrite *queued = server->writes.first; queued; queued = queued->next) {
        bans_apply(&server->bans, &queued->write);
    }
    if (old.count > 0) {
        qsort(old.rows, old.count, sizeof *old.rows, compare_bans);
    }
    for (int i = 0; i < server->bans.count; i++) {
        const Ban *ban = &server->bans.rows[i];
        if (old.count == 0 || !bsearch(ban, old.rows, old.count, sizeof *ban, compare_bans)) {
            ban_enforce(server, ban);
        }
    }
    bans_destroy(&old);
}

void server_answer_bans(Server *server, Micros now, const Ban *bans, int count) {
    BanLoading *loading = &server->ban_loading;
    server->now = now;
    retry_finish(&loading->retry, now, count != BANS_UNREADABLE);
    loading->loaded_at = loading->asked_at;
    loading->has_list |= count != BANS_UNREADABLE;
    if (count >= 0) {
        replace_bans(server, bans, count);
    }
    for (int i = 0; i < server->users_end; i++) {
        if (server->users[i]) {
            login_check(server, server->users[i]);
        }
    }
}
