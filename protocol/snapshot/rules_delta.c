#include "protocol/snapshot/rules_delta.h"

#include "protocol/snapshot/delta.h"

enum {
    KEY_WORDS,
    KEY_EXTRAS,
    KEY_BUTTONS,
    BUTTON_MASKS = BUTTON_BITS * MAX_SEATS,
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

// Bit i is set if a seat held a button i ticks before `tick`. Masks are numbered by button, and
// then by seat.
static int64_t button_mask(const InputHistory *inputs, int number, Tick tick, int age) {
    int64_t mask = 0;
    for (int back = 0; back < age && back < MAX_BASE_AGE - 1; back++) {
        uint32_t buttons =
            inputs->applied[input_history_slot(tick - back)][number % MAX_SEATS].buttons;
        mask |= (int64_t)(buttons >> number / MAX_SEATS & 1) << back;
    }
    return mask;
}

static void read_buttons(Reader *from, Tick tick, InputHistory *inputs) {
    for (int number = 0; number < BUTTON_MASKS && from->left > 0; number++) {
        int64_t mask = read_int(from, 0, INT64_MAX);
        uint32_t button = 1U << number / MAX_SEATS;
        for (int back = 0; back < MAX_BASE_AGE; back++) {
            Input *input = &inputs->applied[input_history_slot(tick - back)][number % MAX_SEATS];
            input->buttons = (input->buttons & ~button) | (mask >> back & 1 ? button : 0);
        }
    }
}

void rules_delta_write(Writer *out, const HiddenState *base, const World *world,
                       const InputHistory *inputs, int age) {
    const HiddenState *rules = &world->rules;
    bool words_changed = base && memcmp(&base->state, &rules->state, sizeof rules->state) != 0;
    bool extras_changed = base && memcmp(base->extras, rules->extras, SCENE_CELLS) != 0;
    int64_t masks[BUTTON_MASKS];
    int count = 0;
    for (int number = 0; number < BUTTON_MASKS; number++) {
        masks[number] = button_mask(inputs, number, world->scene.tick, age);
        count = masks[number] ? number + 1 : count;
    }

    write_array(out, words_changed + extras_changed + (count > 0));
    if (words_changed) {
        write_words(out, &base->state, &rules->state);
    }
    if (extras_changed) {
        cell_runs_write(out, KEY_EXTRAS, base->extras, rules->extras);
    }
    if (count > 0) {
        write_array(out, 1 + count);
        write_int(out, KEY_BUTTONS);
        for (int number = 0; number < count; number++) {
            write_int(out, masks[number]);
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

static uint32_t load_cells(const uint8_t *cells) {
    return cells[0] | cells[1] << 8 | cells[2] << 16 | (uint32_t)cells[3] << 24;
}

uint32_t rules_checksum(const HiddenState *rules) {
    uint32_t checksum = CHECKSUM_START;
    for (int word = 0; word < WORD_COUNT; word++) {
        checksum = checksum_add(checksum, word_at(&rules->state, word * WORD_SIZE));
    }
    for (int cell = 0; cell < SCENE_CELLS; cell += WORD_SIZE) {
        checksum = checksum_add(checksum, load_cells(rules->extras + cell));
    }
    return checksum;
}
