// Asking for lists, previews and scores. A screen may ask at every key press, so each kind keeps
// only its latest question, and sends it once the one before has been answered.
#include "client/core/client_internal.h"

#define QUESTION_INTERVAL MILLISECONDS(200)
#define ANSWER_TIMEOUT SECONDS(2)

// For all kinds together, and a little under what the server allows.
static const Rate QUESTION_RATE = {MILLISECONDS(125), 12};

static Question *question_of(Client *client, MessageType type) {
    return &client->questions[type - MESSAGE_ASK_ROOMS];
}

static bool is_due(const Client *client, const Question *question) {
    Micros wait = question->unanswered ? ANSWER_TIMEOUT : QUESTION_INTERVAL;
    return question->unsent && client->state.stage == CLIENT_ONLINE &&
           client->now >= question->sent_at + wait;
}

void questions_send_due(Client *client) {
    for (int i = 0; i < QUESTION_KINDS; i++) {
        Question *question = &client->questions[i];
        if (is_due(client, question) && bucket_take(&client->asking, QUESTION_RATE, client->now)) {
            client_send(client, MESSAGE_ASK_ROOMS + i, &question->body);
            question->unsent = false;
            question->unanswered = true;
            question->sent_at = client->now;
        }
    }
}

void questions_on_answer(Client *client, MessageType question) {
    question_of(client, question)->unanswered = false;
}

void questions_on_welcome(Client *client) {
    for (int i = 0; i < QUESTION_KINDS; i++) {
        Question *question = &client->questions[i];
        question->unsent |= question->unanswered;
        question->unanswered = false;
        question->sent_at = client->now - QUESTION_INTERVAL;
    }
}

static void ask(Client *client, MessageType type, QuestionBody body) {
    Question *question = question_of(client, type);
    question->body = body;
    question->unsent = true;
    questions_send_due(client);
}

static void ask_for_list(Client *client, MessageType type, Mode mode, const char *search,
                         int first) {
    ListQuery query = {.first = fixed_clamp(first, 0, MAX_PLACE), .mode = mode};
    client_copy_text(query.search, sizeof query.search, search);
    ask(client, type, (QuestionBody){.list = query});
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
    client_copy_text(query.set, sizeof query.set, set);
    ask(client, MESSAGE_ASK_PREVIEW, (QuestionBody){.preview = query});
}

void client_ask_scores(Client *client, const ScoreQuery *query) {
    ask(client, MESSAGE_ASK_SCORES, (QuestionBody){.scores = *query});
}
