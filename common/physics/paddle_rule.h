// The choice of how a paddle returns the ball, its parameters, and their text form:
// a kind and any changes to its defaults, as in "edge,bite=0.75,max=10".
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "common/physics/fixed.h"

typedef enum PaddleRuleKind {
    PADDLE_RULE_EDGE,
    PADDLE_RULE_CLASSIC,
    PADDLE_RULE_COUNT,
} PaddleRuleKind;

// Travels as a list of 32-bit words. PADDLE_PARAMETERS says what each member means.
typedef struct PaddleRule {
    int32_t kind; // PaddleRuleKind
    Fixed min_speed, max_speed;
    Fixed neutral, lean, floor, cap, bite, boost, calm; // edge
    Fixed turn, limit, gain;                            // classic
} PaddleRule;

enum {
    PADDLE_PARAMETER_COUNT = 12,
    PADDLE_RULE_TEXT_SIZE = 256, // holds any formatted rule, and any error
};

// No valid rule returns a ball faster than this.
#define PADDLE_RULE_TOP_SPEED FIXED(24)

typedef struct PaddleParameter {
    const char *name;
    const char *meaning;
    size_t offset;  // of its member in PaddleRule
    unsigned kinds; // a bit for each PaddleRuleKind that uses it
    Fixed low, high, standard;
    const char *at_most; // the name of a parameter that it may not exceed, or NULL
} PaddleParameter;

extern const PaddleParameter PADDLE_PARAMETERS[PADDLE_PARAMETER_COUNT];

// `edge`, with every parameter of both kinds at its standard value.
PaddleRule paddle_rule_default(void);

const char *paddle_rule_name(PaddleRuleKind kind);

bool paddle_rule_uses(PaddleRuleKind kind, const PaddleParameter *parameter);
Fixed paddle_rule_get(const PaddleRule *rule, const PaddleParameter *parameter);

// Keeps a valid rule valid, by stopping at the nearest value that is allowed.
void paddle_rule_set(PaddleRule *rule, const PaddleParameter *parameter, Fixed value);

bool paddle_rule_is_valid(const PaddleRule *rule);

// Spaces and letter case do not matter. On failure `rule` is unchanged, and `error` names the
// parameter and what is wrong with it.
bool paddle_rule_parse(const char *text, PaddleRule *rule, char *error, size_t error_size);

// Writes the kind and every parameter that it uses. Parsing gives back exactly those values.
void paddle_rule_format(const PaddleRule *rule, char *text, size_t size);
