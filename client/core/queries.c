// Asking for lists, previews and scores. A screen may ask at every key press, so each kind keeps
// only its latest query, and sends it once the one before has been answered.
#include "client/core/client_internal.h"

#define QUERY_INTERVAL MILLISECONDS(200)
#define ANSWER_TIMEOUT SECONDS(2)

// For all kinds together, and a little under what the server allows.
static const Rate QUERY_RATE = {MILLISECONDS(125), 12};

static bool is_due(const Client *client, const PendingQuery *query) {
    Micros wait = query->unanswered ? ANSWER_TIMEOUT : QUERY_INTERVAL;
    return query->unsent && client->state.stage == CLIENT_ONLINE &&
           client->now >= query->sent_at + wait;
}

void queries_send_due(Client *client) {
    for (int i = 0; i < QUERY_KIND_COUNT; i++) {
        PendingQuery *query = &client->queries[i];
        if (is_due(client, query) && bucket_take(&client->query_bucket, QUERY_RATE, client->now)) {
            client_send(client, query->type, &query->body);
            query->unsent = false;
            query->unanswered = true;
            query->sent_at = client->now;
        }
    }
}

void queries_on_answer(Client *client, QueryKind kind) {
    client->queries[kind].unanswered = false;
}

void queries_on_welcome(Client *client) {
    for (int i = 0; i < QUERY_KIND_COUNT; i++) {
        PendingQuery *query = &client->queries[i];
        query->unsent |= query->unanswered;
        query->unanswered = false;
        query->sent_at = client->now - QUERY_INTERVAL;
    }
}

static void ask(Client *client, QueryKind kind, MessageType type, QueryBody body) {
    PendingQuery *query = &client->queries[kind];
    query->type = type;
    query->body = body;
    query->unsent = true;
    queries_send_due(client);
}

static QueryBody list_query(Mode mode, const char *search, int first) {
    ListQuery query = {.first = fixed_clamp(first, 0, MAX_PLACE), .mode = mode};
    text_copy(query.search, sizeof query.search, search);
    return (QueryBody){.list = query};
}

void client_ask_rooms(Client *client, int first) {
    ask(client, QUERY_ROOMS, MESSAGE_ASK_ROOMS, list_query(0, NULL, first));
}

void client_ask_sets(Client *client, Mode mode, const char *search, int first) {
    ask(client, QUERY_SETS, MESSAGE_ASK_SETS, list_query(mode, search, first));
}

void client_ask_people(Client *client, const char *search, int first) {
    ask(client, QUERY_PEOPLE, MESSAGE_ASK_PEOPLE, list_query(0, search, first));
}

void client_ask_bans(Client *client, int first) {
    ask(client, QUERY_BANS, MESSAGE_ASK_BANS, list_query(0, NULL, first));
}

void client_ask_preview(Client *client, const char *set, int level) {
    PreviewQuery query = {.index = fixed_clamp(level, 0, MAX_PLACE)};
    text_copy(query.set, sizeof query.set, set);
    ask(client, QUERY_PREVIEW, MESSAGE_ASK_PREVIEW, (QueryBody){.preview = query});
}

void client_ask_scores(Client *client, const ScoreQuery *query) {
    ask(client, QUERY_SCORES, MESSAGE_ASK_SCORES, (QueryBody){.scores = *query});
}
