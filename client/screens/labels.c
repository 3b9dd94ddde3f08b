#include "client/screens/labels.h"
#include "common/levels/builtin/builtin.h"

#include <string.h>

const char *const DIFFICULTY_LABELS[DIFFICULTY_COUNT] = {"Easy", "Normal", "Hard"};
const char *const RUN_LABELS[RUN_KIND_COUNT] = {"Level set", "Short run", "Daily run"};
const char *const STRENGTH_LABELS[STRENGTH_COUNT] = {"Weak", "Medium", "Strong"};

const char *set_label(const char *set, Mode mode) {
    return set[0] ? set : builtin_set(mode)->name;
}

const char *game_label(const RoomSettings *settings) {
    return settings->run_kind != RUN_SET ? RUN_LABELS[settings->run_kind]
                                         : set_label(settings->set, settings->mode);
}

const char *rule_label(const char *text) {
    static const char *const LABELS[PADDLE_RULE_COUNT][2] = {{"Edge", "Edge, tuned"},
                                                             {"Classic", "Classic, tuned"}};
    PaddleRule rule = paddle_rule_default();
    PaddleRule plain = rule;
    char error[PADDLE_RULE_TEXT_SIZE];
    if (!text[0] || !paddle_rule_parse(text, &rule, error, sizeof error)) {
        return "The server's";
    }
    plain.kind = rule.kind;
    return LABELS[rule.kind][memcmp(&rule, &plain, sizeof rule) != 0];
}

const char *carrier_label(Carrier carrier) {
    return carrier == CARRIER_WEBSOCKET ? "WebSocket" : "UDP";
}
