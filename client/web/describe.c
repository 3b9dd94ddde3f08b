#include "client/web/describe.h"

#include "client/app/session.h"
#include "client/core/party.h"
#include "client/ui/state.h"
#include "client/view/floats.h"

static cJSON *add_object(cJSON *array) {
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(array, object);
    return object;
}

static void describe_ui(cJSON *root, const App *app) {
    const Ui *ui = app->ui;
    cJSON *widgets = cJSON_AddArrayToObject(root, "widgets");
    for (int i = 0; i < ui->widgets.count; i++) {
        const Widget *widget = &ui->widgets.list[i];
        if (widget->enabled && widget->layer == ui->top_layer) {
            Point center = canvas_to_window(app->canvas, rect_center(widget->rect));
            cJSON *object = add_object(widgets);
            cJSON_AddStringToObject(object, "label", widget->label);
            cJSON_AddNumberToObject(object, "x", center.x);
            cJSON_AddNumberToObject(object, "y", center.y);
        }
    }
    cJSON *messages = cJSON_AddArrayToObject(root, "messages");
    for (int i = 0; i < ui->toast_count; i++) {
        cJSON_AddItemToArray(messages, cJSON_CreateString(ui->toasts[i].text));
    }
    if (ui->has_dialog) {
        cJSON_AddItemToArray(messages, cJSON_CreateString(ui->dialog_text));
    }
}

static void describe_room(cJSON *room, const ClientState *state) {
    cJSON_AddStringToObject(room, "code", state->room.code);
    cJSON_AddBoolToObject(room, "paused", state->room.paused);
    cJSON_AddNumberToObject(room, "seat", state->seat);
    cJSON *members = cJSON_AddArrayToObject(room, "members");
    for (int i = 0; i < state->room.member_count; i++) {
        const MemberInfo *member = &state->room.members[i];
        cJSON *object = add_object(members);
        cJSON_AddStringToObject(object, "name", member->name);
        cJSON_AddNumberToObject(object, "seat", member->seat);
        cJSON_AddBoolToObject(object, "away", member->kind == MEMBER_AWAY);
        cJSON_AddBoolToObject(object, "owner", member->id == state->room.owner);
        cJSON_AddBoolToObject(object, "self", member->id == state->welcome.id);
    }
}

// Places here are the field's.
static void describe_match(cJSON *match, const ClientState *state, const Scene *scene) {
    cJSON_AddNumberToObject(match, "number", state->matches_entered);
    cJSON_AddNumberToObject(match, "tick", scene->tick);
    if (state->seat != NO_SEAT) {
        cJSON_AddNumberToObject(match, "paddle", to_float(scene->players[state->seat].x));
        cJSON_AddNumberToObject(match, "score", scene->players[state->seat].score);
    }
    cJSON *balls = cJSON_AddArrayToObject(match, "balls");
    for (int i = 0; i < SCENE_BALLS; i++) {
        if (scene->balls[i].body.id != 0 && !(scene->balls[i].look & BALL_HELD)) {
            cJSON *ball = add_object(balls);
            cJSON_AddNumberToObject(ball, "x", to_float(scene->balls[i].body.position.x));
            cJSON_AddNumberToObject(ball, "y", to_float(scene->balls[i].body.position.y));
        }
    }
}

static void describe_party(cJSON *object, const PartyState *state) {
    cJSON_AddNumberToObject(object, "round", state->round);
    cJSON_AddNumberToObject(object, "left", state->party.left);
    cJSON_AddNumberToObject(object, "own", state->own);
    cJSON_AddNumberToObject(object, "watched", state->watched);
    cJSON_AddStringToObject(object, "targeting", targeting_label(state->targeting));
    cJSON *boards = cJSON_AddArrayToObject(object, "boards");
    for (int board = 0; board < state->party.count; board++) {
        cJSON *row = add_object(boards);
        cJSON_AddStringToObject(row, "name", state->entrants[board].name);
        cJSON_AddNumberToObject(row, "place", state->party.players[board].place);
        cJSON_AddNumberToObject(row, "paddle", state->summaries[board].paddle_x * SUMMARY_UNIT);
    }
    cJSON *standings = cJSON_AddArrayToObject(object, "standings");
    for (int i = 0; i < state->standings.count; i++) {
        cJSON *row = add_object(standings);
        cJSON_AddStringToObject(row, "name", state->standings.rows[i].who.name);
        cJSON_AddNumberToObject(row, "points", state->standings.rows[i].total.points);
        cJSON_AddNumberToObject(row, "gained", state->standings.rows[i].gained);
    }
}

static void describe_client(cJSON *root, const Client *client) {
    const ClientState *state = client_state(client);
    if (state->in_room) {
        describe_room(cJSON_AddObjectToObject(root, "room"), state);
    }
    if (client_party(client)) {
        describe_party(cJSON_AddObjectToObject(root, "party"), client_party(client));
    }
    if (client_view(client)) {
        describe_match(cJSON_AddObjectToObject(root, "match"), state, &client_view(client)->scene);
    }
    cJSON *scores = cJSON_AddArrayToObject(root, "scores");
    for (int i = 0; i < state->scores.count; i++) {
        cJSON_AddItemToArray(scores, cJSON_CreateNumber(state->scores.rows[i].score));
    }
}

char *describe_app(const App *app) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddStringToObject(root, "screen", app_screen(app)->title);
    cJSON_AddStringToObject(root, "name", app_player_name(app));
    describe_ui(root, app);
    if (app->session && session_client(app->session)) {
        describe_client(root, session_client(app->session));
    }
    char *text = cJSON_PrintUnformatted(root);
    cJSON_Delete(root);
    return text;
}
