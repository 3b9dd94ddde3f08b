#include "protocol/snapshot/rules_delta.h"

#include "protocol/snapshot/delta.h"

enum {
    KEY_WORDS,
    KEY_EXTRAS,
    KEY_BUTTONS,
    WORD_SIZE = sizeof(uint32_t),
    WORD_COUNT = sizeof(RuleVariables) / WORD_SIZE,
};

_Static_assert(sizeof(HiddenState) == sizeof(RuleVariables) + SCENE_CELLS,
               "a member of HiddenState is not sent");

_Static_assert(sizeof(RuleVariables) % WORD_SIZE == 0, "RuleVariables is sent as whole words");
_Static_assert(MAX_BASE_AGE <= 64, "the buttons since a base must fit in one mask");

static uint32_t word_difference(const RuleVariables *base, const RuleVariables *state, int word) {
    return word_at(state, word * WORD_SIZE) - word_at(base, word * WORD_SIZE);
}

// [key, gap, difference, gap, difference, ...]
static void write_words(Writer *out, const RuleVariables *base, const RuleVariables *state) {
    int count = 0;
    for (int word = 0; word < WORD_COUNT; word++) {
        count += word_difference(base, state, word) != 0;
    }
    write_array(out, 1 + 2 * count);
    write_int(out, KEY_WORDS);
    for (int word = 0, last = 0; word < WORD_COUNT; word++) {
        if (word_difference(base, state, word) != 0) {
            write_int(out, word - last);
            write_difference(out, word_difference(base, state, word));
            last = word;
        }
    }
}

static void read_words(Reader *from, RuleVariables *state) {
    int word = 0;
    while (from->left > 0) {
        word += (int)read_int(from, 0, WORD_COUNT - 1 - word);
        word_add(state, (size_t)word * WORD_SIZE, read_difference(from));
    }
}

// Bit i is set if `seat` held the serve button i ticks before `tick`.
static int64_t serves(const InputHistory *inputs, int seat, Tick tick, int age) {
    int64_t mask = 0;
    for (int back = 0; back < age && back < MAX_BASE_AGE - 1; back++) {
        mask |=
            (int64_t)(inputs->applied[input_history_slot(tick - back)][seat].buttons & BUTTON_SERVE)
            << back;
    }
    return mask;
}

static void read_buttons(Reader *from, Tick tick, InputHistory *inputs) {
    for (int seat = 0; seat < MAX_SEATS && from->left > 0; seat++) {
        int64_t mask = read_int(from, 0, INT64_MAX);
        for (int back = 0; back < MAX_BASE_AGE; back++) {
            inputs->applied[input_history_slot(tick - back)][seat].buttons =
                mask >> back & BUTTON_SERVE;
        }
    }
}

void rules_delta_write(Writer *out, const HiddenState *base, const World *world,
                       const InputHistory *inputs, int age) {
    const HiddenState *rules = &world->rules;
    bool words_changed = memcmp(&base->state, &rules->state, sizeof rules->state) != 0;
    bool extras_changed = memcmp(base->extras, rules->extras, SCENE_CELLS) != 0;
    int64_t masks[MAX_SEATS];
    int seats = 0;
    for (int seat = 0; seat < MAX_SEATS; seat++) {
        masks[seat] = serves(inputs, seat, world->scene.tick, age);
        seats = masks[seat] ? seat + 1 : seats;
    }

    write_array(out, words_changed + extras_changed + (seats > 0));
    if (words_changed) {
        write_words(out, &base->state, &rules->state);
    }
    if (extras_changed) {
        cell_runs_write(out, KEY_EXTRAS, base->extras, rules->extras);
    }
    if (seats > 0) {
        write_array(out, 1 + seats);
        write_int(out, KEY_BUTTONS);
        for (int seat = 0; seat < seats; seat++) {
            write_int(out, masks[seat]);
        }
    }
}

void rules_delta_read(Reader *from, World *world, InputHistory *inputs) {
    Reader changes = read_array(from);
    while (changes.left > 0) {
        Reader change = read_array(&changes);
        int64_t key = read_int(&change, KEY_WORDS, KEY_BUTTONS);
        if (key == KEY_WORDS) {
            read_words(&change, &world->rules.state);
        } else if (key == KEY_EXTRAS) {
            cell_runs_read(&change, world->rules.extras);
        } else {
            read_buttons(&change, world->scene.tick, inputs);
        }
    }
}

uint32_t rules_checksum(const HiddenState *rules) {
    uint32_t checksum = CHECKSUM_START;
    for (int word = 0; word < WORD_COUNT; word++) {
        checksum = checksum_add(checksum, word_at(&rules->state, word * WORD_SIZE));
    }
    for (int cell = 0; cell < SCENE_CELLS; cell++) {
        checksum = checksum_add(checksum, rules->extras[cell]);
    }
    return checksum;
}
