#include "tests/fuzz/script.h"

#include "tests/support/dice.h"

#include <stdio.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

// A byte that starts nothing in msgpack, twice.
static const uint8_t SEPARATOR[] = {0xc1, 0xc1};

static bool at_separator(const uint8_t *at, const uint8_t *end) {
    return end - at >= 2 && at[0] == SEPARATOR[0] && at[1] == SEPARATOR[1];
}

bool script_next(Script *script, Step *step) {
    free(step->bytes);
    *step = (Step){0};
    if (script->next == script->end) {
        return false;
    }
    step->action = *script->next++;
    const uint8_t *start = script->next;
    while (script->next < script->end && !at_separator(script->next, script->end)) {
        script->next++;
    }
    step->size = (size_t)(script->next - start);
    step->bytes = malloc(step->size > 0 ? step->size : 1);
    REQUIRE(step->bytes != NULL);
    memcpy(step->bytes, start, step->size);
    if (script->next < script->end) {
        script->next += sizeof SEPARATOR;
    }
    return true;
}

// The length of the msgpack integer that starts with this byte, or 0.
static size_t integer_length(uint8_t first) {
    if (first < 0x80 || first >= 0xe0) {
        return 1;
    }
    return first >= 0xcc && first <= 0xd3 ? 1 + (1U << (first & 3)) : 0;
}

// How far it is to the next msgpack item, entering arrays and passing over short text and bytes.
static size_t item_length(const uint8_t *at, const uint8_t *end) {
    if (at_separator(at, end)) {
        return sizeof SEPARATOR + 1;
    }
    if (*at >= 0xa0 && *at < 0xc0) {
        return 1 + (*at & 31U);
    }
    if ((*at == 0xc4 || *at == 0xd9) && end - at >= 2) {
        return 2U + at[1];
    }
    return *at == 0xdc ? 3 : integer_length(*at) + (integer_length(*at) == 0);
}

static int64_t awkward_number(Dice *dice) {
    int64_t power = (int64_t)1 << dice_between(dice, 0, 32);
    int64_t size = dice_between(dice, 0, 1) ? power + dice_between(dice, -1, 1)
                                            : (int64_t)(dice_roll(dice) % (uint64_t)power);
    return dice_between(dice, 0, 2) == 0 ? -size : size;
}

size_t script_mutate(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    Dice dice = {seed};
    size_t chosen = 0;
    int integers = 0;
    for (size_t at = 1; at < size; at += item_length(bytes + at, bytes + size)) {
        size_t length = integer_length(bytes[at]);
        if (length > 0 && at + length <= size && dice_between(&dice, 0, integers++) == 0) {
            chosen = at;
        }
    }
    uint8_t number[9];
    Writer out = writer_make(number, sizeof number);
    write_int(&out, awkward_number(&dice));
    if (integers == 0 || size + out.size > capacity || dice_between(&dice, 0, 2) == 0) {
        return LLVMFuzzerMutate(bytes, size, capacity);
    }
    size_t rest = chosen + integer_length(bytes[chosen]);
    memmove(bytes + chosen + out.size, bytes + rest, size - rest);
    memcpy(bytes + chosen, number, out.size);
    return chosen + out.size + size - rest;
}

static FILE *seed_file;

void seed_add(const void *bytes, size_t size) {
    static int count;
    if (seed_file == NULL) {
        char path[4096];
        snprintf(path, sizeof path, "%s/seed-%d", getenv("BREAKOUT_FUZZ_SEEDS"), count++);
        seed_file = fopen(path, "wb");
        REQUIRE(seed_file != NULL);
    }
    REQUIRE(size == 0 || fwrite(bytes, 1, size, seed_file) == size);
}

void seed_add_step(uint8_t action, const void *bytes, size_t size) {
    seed_add(&action, 1);
    seed_add(bytes, size);
    seed_add(SEPARATOR, sizeof SEPARATOR);
}

void seed_save(void) {
    REQUIRE(seed_file != NULL && fclose(seed_file) == 0);
    seed_file = NULL;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the signature is libFuzzer's
int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count;
    (void)arguments;
    if (getenv("BREAKOUT_FUZZ_SEEDS") != NULL) {
        write_seeds();
    }
    return 0;
}
