// For targets whose input is a conversation: a script of steps, each one byte that says what to do
// and then a message. Steps are separated, not counted, so a mutation may change a message's
// length.
#pragma once

#include "protocol/codec/pack.h"

#include <stdlib.h>

// What must hold for any input.
#define REQUIRE(condition) ((condition) ? (void)0 : abort())

typedef struct Script {
    const uint8_t *next, *end;
} Script;

typedef struct Step {
    uint8_t action;
    uint8_t *bytes; // a copy of exactly this size, so that reading past it is caught
    size_t size;
} Step;

// `step` starts as all zeros. Call until it returns false, which frees the last copy.
bool script_next(Script *script, Step *step);

// Usually gives one msgpack integer a value likely to find a fault; else mutates as libFuzzer does.
size_t script_mutate(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);

// Each target defines this. It makes valid inputs to start from, with the functions below, and runs
// when BREAKOUT_FUZZ_SEEDS names a folder for them.
void write_seeds(void);
void seed_add(const void *bytes, size_t size);
void seed_add_step(uint8_t action, const void *bytes, size_t size);
// Saves what has been added as one input.
void seed_save(void);

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);
