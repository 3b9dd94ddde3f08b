// Asking for lists, previews and scores. A screen may ask at every key press, so each kind keeps
// only its latest query, and sends it once the one before has been answered.
#include "client/core/client_internal.h"

#define QUERY_INTERVAL MILLISECONDS(200)
#define ANSWER_TIMEOUT SECONDS(2)

// For all kinds together, and a little under what the server allows.
static const Rate QUERY_RATE = {MILLISECONDS(125), 12};

static PendingQuery *query_of(Client *client, MessageType type) {
    return &client->queries[type - MESSAGE_ASK_ROOMS];
}

static bool is_due(const Client *client, const PendingQuery *query) {
    Micros wait = query->unanswered ? ANSWER_TIMEOUT : QUERY_INTERVAL;
    return query->unsent && client->state.stage == CLIENT_ONLINE &&
           client->now >= query->sent_at + wait;
}

void queries_send_due(Client *client) {
    for (int i = 0; i < QUERY_KINDS; i++) {
        PendingQuery *query = &client->queries[i];
        if (is_due(client, query) && bucket_take(&client->query_bucket, QUERY_RATE, client->now)) {
            client_send(client, MESSAGE_ASK_ROOMS + i, &query->body);
            query->unsent = false;
            query->unanswered = true;
            query->sent_at = client->now;
        }
    }
}

void queries_on_answer(Client *client, MessageType query) {
    query_of(client, query)->unanswered = false;
}

void queries_on_welcome(Client *client) {
    for (int i = 0; i < QUERY_KINDS; i++) {
        PendingQuery *query = &client->queries[i];
        query->unsent |= query->unanswered;
        query->unanswered = false;
        query->sent_at = client->now - QUERY_INTERVAL;
    }
}

static void ask(Client *client, MessageType type, QueryBody body) {
    PendingQuery *query = query_of(client, type);
    query->body = body;
    query->unsent = true;
    queries_send_due(client);
}

static void ask_for_list(Client *client, MessageType type, Mode mode, const char *search,
                         int first) {
    ListQuery query = {.first = fixed_clamp(first, 0, MAX_PLACE), .mode = mode};
    text_copy(query.search, sizeof query.search, search);
    ask(client, type, (QueryBody){.list = query});
}

void client_ask_rooms(Client *client, int first) {
    ask_for_list(client, MESSAGE_ASK_ROOMS, 0, NULL, first);
}

void client_ask_sets(Client *client, Mode mode, const char *search, int first) {
    ask_for_list(client, MESSAGE_ASK_SETS, mode, search, first);
}

void client_ask_people(Client *client, const char *search, int first) {
    ask_for_list(client, MESSAGE_ASK_PEOPLE, 0, search, first);
}

void client_ask_bans(Client *client, int first) {
    ask_for_list(client, MESSAGE_ASK_BANS, 0, NULL, first);
}

void client_ask_preview(Client *client, const char *set, int level) {
    PreviewQuery query = {.index = fixed_clamp(level, 0, MAX_PLACE)};
    text_copy(query.set, sizeof query.set, set);
    ask(client, MESSAGE_ASK_PREVIEW, (QueryBody){.preview = query});
}

void client_ask_scores(Client *client, const ScoreQuery *query) {
    ask(client, MESSAGE_ASK_SCORES, (QueryBody){.scores = *query});
}
