// The queue of events that a user interface drains.
#include "client/core/client_internal.h"

#include <string.h>

static void remove_event(EventQueue *queue, int index) {
    queue->count--;
    memmove(queue->events + index, queue->events + index + 1,
            (size_t)(queue->count - index) * sizeof *queue->events);
}

// The state keeps what the other events tell of, but only the last notice.
static int least_needed(const EventQueue *queue) {
    for (int i = 0; i < queue->count; i++) {
        ClientEventKind kind = queue->events[i].kind;
        if (kind != CLIENT_EVENT_NOTICE && kind != CLIENT_EVENT_DENIED) {
            return i;
        }
    }
    return 0;
}

void client_add_event(Client *client, ClientEvent event) {
    EventQueue *queue = &client->events;
    if (queue->count == MAX_CLIENT_EVENTS) {
        remove_event(queue, least_needed(queue));
    }
    queue->events[queue->count++] = event;
    client->changed = true;
}

void client_add_notice(Client *client, ClientEventKind kind, const Notice *notice) {
    client->state.notice = *notice;
    client->state.notice_count++;
    client_add_event(client, (ClientEvent){kind, .notice = *notice});
}

bool client_next_event(Client *client, ClientEvent *event) {
    if (client->events.count > 0) {
        *event = client->events.events[0];
        remove_event(&client->events, 0);
        return true;
    }
    bool changed = client->changed;
    client->changed = false;
    *event = (ClientEvent){.kind = CLIENT_EVENT_CHANGED};
    return changed;
}
