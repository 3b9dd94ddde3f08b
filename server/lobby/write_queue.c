#include "server/lobby/write_queue.h"

#include "server/lobby/results.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

// A backup can lock the database for some seconds, and players need not hear of that.
#define LASTING_FAILURE SECONDS(10)

static void remove_first(WriteQueue *queue) {
    QueuedWrite *first = queue->first;
    queue->first = first->next;
    queue->first_is_saved = false;
    queue->count--;
    free(first);
}

void write_queue_destroy(WriteQueue *queue) {
    while (queue->first) {
        remove_first(queue);
    }
}

static void tell_admin(Server *server, const QueuedWrite *queued, bool saved) {
    const User *admin = user_of_peer(server, queued->admin);
    if (!admin) {
        return;
    }
    char text[CHAT_SIZE];
    const char *verb = queued->write.kind == WRITE_BAN ? "banned" : "lifted the ban on";
    snprintf(text, sizeof text, "You %s %s%s", verb, queued->write.ban.name,
             saved ? "." : ", but that is not saved yet. The server keeps trying.");
    user_notify(server, admin, saved ? NOTICE_DONE : NOTICE_OTHER, text);
}

bool write_queue_add(Server *server, const Write *write, PeerId admin) {
    WriteQueue *queue = &server->writes;
    QueuedWrite entry = {.write = *write, .admin = admin};
    if (!server->config.hooks.store) {
        tell_admin(server, &entry, true);
        return true;
    }
    QueuedWrite *queued = queue->count < MAX_UNSAVED_WRITES ? malloc(sizeof *queued) : NULL;
    if (!queued) {
        server_log(server, SERVER_LOG_WARNING, "storage",
                   "%d scores and bans are waiting to be saved, and no more are taken",
                   queue->count);
        return false;
    }
    *queued = entry;
    *(queue->first ? &queue->last->next : &queue->first) = queued;
    queue->last = queued;
    queue->count++;
    server->saver.changed = true;
    return true;
}

Micros write_queue_update(Server *server) {
    WriteQueue *queue = &server->writes;
    bool awaits_bans = server->ban_loading.retry.busy && !server->stopped;
    if (queue->first_is_saved && !awaits_bans) {
        remove_first(queue);
    }
    if (!queue->first || queue->first_is_saved) {
        return NEVER;
    }
    if (server->now >= retry_due(&queue->retry)) {
        queue->retry.busy = true;
        server->config.hooks.store(server->config.hooks.context, &queue->first->write);
    }
    return retry_due(&queue->retry);
}

static void report_failure(Server *server) {
    WriteQueue *queue = &server->writes;
    for (QueuedWrite *queued = queue->first; queued; queued = queued->next) {
        if (!queued->admin_warned) {
            queued->admin_warned = true;
            tell_admin(server, queued, false);
        }
    }
    if (server->now - queue->retry.failing_since >= LASTING_FAILURE) {
        results_note_failure(server);
    }
}

void server_confirm_write(Server *server, Micros now, bool saved) {
    WriteQueue *queue = &server->writes;
    assert(queue->retry.busy);
    server->now = now;
    retry_finish(&queue->retry, now, saved);
    if (!saved) {
        report_failure(server);
        return;
    }
    if (queue->first->write.kind == WRITE_RECORD) {
        results_note_saved(server, &queue->first->write.record.id);
        remove_first(queue);
    } else {
        tell_admin(server, queue->first, true);
        queue->first_is_saved = true;
    }
    server->saver.changed = true;
    write_queue_update(server);
}
