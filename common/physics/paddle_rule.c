#include "common/physics/paddle_rule.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EDGE = 1 << PADDLE_RULE_EDGE,
    CLASSIC = 1 << PADDLE_RULE_CLASSIC,
};

static const char *const KIND_NAMES[PADDLE_RULE_COUNT] = {
    [PADDLE_RULE_EDGE] = "edge",
    [PADDLE_RULE_CLASSIC] = "classic",
};

#define MEMBER(name) offsetof(PaddleRule, name)

// Flatness is the sideways share of the ball's speed: 0 is vertical, and 1 is horizontal.
const PaddleParameter PADDLE_PARAMETERS[PADDLE_PARAMETER_COUNT] = {
    {"neutral", "Where the middle ends and the edge begins, as a share of the reach",
     MEMBER(neutral), EDGE, FIXED(0.05), FIXED(0.95), FIXED(0.5), NULL},
    {"lean", "The least flatness of any return, so that no ball loops vertically", MEMBER(lean),
     EDGE, FIXED(0.02), FIXED(0.3), FIXED(0.07), "floor"},
    {"floor", "A steeper ball is treated as if it came in this flat", MEMBER(floor), EDGE,
     FIXED(0.05), FIXED(0.9), FIXED(0.35), "cap"},
    {"cap", "The greatest flatness of any return", MEMBER(cap), EDGE, FIXED(0.3), FIXED(0.98),
     FIXED(0.94), NULL},
    {"bite", "How far the very edge flattens the ball toward the cap", MEMBER(bite), EDGE, 0,
     FIXED(1), FIXED(0.75), NULL},
    {"boost", "How far the very edge speeds the ball toward the top speed", MEMBER(boost), EDGE, 0,
     FIXED(1), FIXED(0.25), NULL},
    {"calm", "How far the very middle slows the ball toward the least speed", MEMBER(calm), EDGE, 0,
     FIXED(1), FIXED(0.25), NULL},
    {"turn", "Degrees of turn for each paddle width from the centre", MEMBER(turn), CLASSIC, 0,
     FIXED(120), FIXED(45), NULL},
    {"limit", "The least angle from horizontal, in degrees", MEMBER(limit), CLASSIC, FIXED(10),
     FIXED(80), FIXED(30), NULL},
    {"gain", "The share of speed added for each paddle width from the centre", MEMBER(gain),
     CLASSIC, 0, FIXED(2), FIXED(0.5), NULL},
    {"min", "The least speed of a return, in px per tick", MEMBER(min_speed), EDGE | CLASSIC,
     FIXED(2), PADDLE_RULE_TOP_SPEED, FIXED(4), "max"},
    {"max", "The top speed of a return, in px per tick", MEMBER(max_speed), EDGE | CLASSIC,
     FIXED(2), PADDLE_RULE_TOP_SPEED, FIXED(12), NULL},
};

static const PaddleParameter *const PARAMETERS_END = PADDLE_PARAMETERS + PADDLE_PARAMETER_COUNT;

static Fixed *member(PaddleRule *rule, const PaddleParameter *parameter) {
    return (Fixed *)((char *)rule + parameter->offset);
}

static const PaddleParameter *find_parameter(const char *name) {
    for (const PaddleParameter *p = PADDLE_PARAMETERS; name && p < PARAMETERS_END; p++) {
        if (strcmp(p->name, name) == 0) {
            return p;
        }
    }
    return NULL;
}

PaddleRule paddle_rule_default(void) {
    PaddleRule rule = {.kind = PADDLE_RULE_EDGE};
    for (const PaddleParameter *p = PADDLE_PARAMETERS; p < PARAMETERS_END; p++) {
        *member(&rule, p) = p->standard;
    }
    return rule;
}

const char *paddle_rule_name(PaddleRuleKind kind) {
    return KIND_NAMES[kind];
}

bool paddle_rule_uses(PaddleRuleKind kind, const PaddleParameter *parameter) {
    return parameter->kinds >> kind & 1;
}

Fixed paddle_rule_get(const PaddleRule *rule, const PaddleParameter *parameter) {
    return *(const Fixed *)((const char *)rule + parameter->offset);
}

void paddle_rule_set(PaddleRule *rule, const PaddleParameter *parameter, Fixed value) {
    for (const PaddleParameter *other = PADDLE_PARAMETERS; other < PARAMETERS_END; other++) {
        if (find_parameter(parameter->at_most) == other) {
            value = fixed_min(value, paddle_rule_get(rule, other));
        } else if (find_parameter(other->at_most) == parameter) {
            value = fixed_max(value, paddle_rule_get(rule, other));
        }
    }
    *member(rule, parameter) = fixed_clamp(value, parameter->low, parameter->high);
}

// The first parameter that is above the one that it may not exceed, or NULL.
static const PaddleParameter *find_out_of_order(const PaddleRule *rule) {
    for (const PaddleParameter *p = PADDLE_PARAMETERS; p < PARAMETERS_END; p++) {
        const PaddleParameter *ceiling = find_parameter(p->at_most);
        if (ceiling && paddle_rule_get(rule, p) > paddle_rule_get(rule, ceiling)) {
            return p;
        }
    }
    return NULL;
}

bool paddle_rule_is_valid(const PaddleRule *rule) {
    for (const PaddleParameter *p = PADDLE_PARAMETERS; p < PARAMETERS_END; p++) {
        Fixed value = paddle_rule_get(rule, p);
        if (value < p->low || value > p->high) {
            return false;
        }
    }
    return rule->kind >= 0 && rule->kind < PADDLE_RULE_COUNT && !find_out_of_order(rule);
}

typedef struct Decimal {
    char text[16];
} Decimal;

// The shortest decimal that reads back as `value`. Reading rounds down, as FIXED does.
static Decimal decimal(Fixed value) {
    Decimal result;
    for (int places = 0; places <= 5; places++) {
        snprintf(result.text, sizeof result.text, "%.*f", places, (value + 0.5) / FIXED_ONE);
        if (FIXED(strtod(result.text, NULL)) == value) {
            break;
        }
    }
    return result;
}

void paddle_rule_format(const PaddleRule *rule, char *text, size_t size) {
    size_t length = snprintf(text, size, "%s", paddle_rule_name(rule->kind));
    for (const PaddleParameter *p = PADDLE_PARAMETERS; p < PARAMETERS_END && length < size; p++) {
        if (paddle_rule_uses(rule->kind, p)) {
            Decimal value = decimal(paddle_rule_get(rule, p));
            length += snprintf(text + length, size - length, ",%s=%s", p->name, value.text);
        }
    }
}

typedef struct Parser {
    PaddleRule rule;
    bool given[PADDLE_PARAMETER_COUNT];
    char *error;
    size_t error_size;
} Parser;

#define REFUSE(parser, ...) (snprintf((parser)->error, (parser)->error_size, __VA_ARGS__), false)

static char *trim(char *text) {
    char *end = text + strlen(text);
    while (end > text && isspace((unsigned char)end[-1])) {
        *--end = '\0';
    }
    while (isspace((unsigned char)*text)) {
        text++;
    }
    return text;
}

// Splits `*text` at the first `separator`, returns the trimmed head and leaves the rest.
static char *take_until(char **text, const char *separator) {
    char *head = *text;
    *text += strcspn(head, separator);
    if (**text) {
        *(*text)++ = '\0';
    }
    return trim(head);
}

static bool parse_kind(Parser *parser, const char *name) {
    for (int kind = 0; kind < PADDLE_RULE_COUNT; kind++) {
        if (strcmp(name, KIND_NAMES[kind]) == 0) {
            parser->rule.kind = kind;
            return true;
        }
    }
    return REFUSE(parser, "a paddle rule starts with edge or classic, not '%.40s'", name);
}

static bool refuse_unknown(Parser *parser, const char *name) {
    if (isdigit((unsigned char)name[0])) {
        return REFUSE(parser, "'%.40s' has no name; write name=value, with a point for decimals",
                      name);
    }
    PaddleRule standard = paddle_rule_default();
    standard.kind = parser->rule.kind;
    char example[PADDLE_RULE_TEXT_SIZE];
    paddle_rule_format(&standard, example, sizeof example);
    return REFUSE(parser, "%s has no parameter '%.40s'; in full it is %s",
                  paddle_rule_name(standard.kind), name, example);
}

static bool parse_parameter(Parser *parser, char *item) {
    const char *name = take_until(&item, "=");
    const PaddleParameter *parameter = find_parameter(name);
    if (!parameter || !paddle_rule_uses(parser->rule.kind, parameter)) {
        return refuse_unknown(parser, name);
    }
    if (parser->given[parameter - PADDLE_PARAMETERS]) {
        return REFUSE(parser, "%s is given twice", name);
    }
    parser->given[parameter - PADDLE_PARAMETERS] = true;

    char *end;
    double value = strtod(item, &end) * FIXED_ONE;
    if (end == item || *end || !(value >= parameter->low && value < parameter->high + 1)) {
        return REFUSE(parser, "%s must be a number from %s to %s, not '%.40s'", name,
                      decimal(parameter->low).text, decimal(parameter->high).text, trim(item));
    }
    *member(&parser->rule, parameter) = (Fixed)value;
    return true;
}

static bool check_order(Parser *parser) {
    const PaddleParameter *lower = find_out_of_order(&parser->rule);
    if (!lower) {
        return true;
    }
    const PaddleParameter *upper = find_parameter(lower->at_most);
    return REFUSE(parser, "%s (%s) must not be above %s (%s)", lower->name,
                  decimal(paddle_rule_get(&parser->rule, lower)).text, upper->name,
                  decimal(paddle_rule_get(&parser->rule, upper)).text);
}

bool paddle_rule_parse(const char *text, PaddleRule *rule, char *error, size_t error_size) {
    char lowered[PADDLE_RULE_TEXT_SIZE] = "";
    if (strlen(text) >= sizeof lowered) {
        snprintf(error, error_size, "a paddle rule has at most %zu characters", sizeof lowered - 1);
        return false;
    }
    for (size_t i = 0; text[i]; i++) {
        lowered[i] = (char)tolower((unsigned char)text[i]);
    }

    Parser parser = {.rule = paddle_rule_default(), .error = error, .error_size = error_size};
    char *rest = lowered;
    if (!parse_kind(&parser, take_until(&rest, ","))) {
        return false;
    }
    while (*rest) {
        char *item = take_until(&rest, ",");
        if (*item && !parse_parameter(&parser, item)) {
            return false;
        }
    }
    if (!check_order(&parser)) {
        return false;
    }
    *rule = parser.rule;
    return true;
}
