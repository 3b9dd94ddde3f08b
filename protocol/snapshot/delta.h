// What both parts of a snapshot are made of: differences between words, runs of changed cells,
// and a checksum.
#pragma once

#include <string.h>

#include "protocol/codec/pack.h"

static inline uint32_t word_at(const void *base, size_t offset) {
    uint32_t word;
    memcpy(&word, (const uint8_t *)base + offset, sizeof word);
    return word;
}

// Sums wrap at 32 bits, so any two words have a difference and no difference can overflow.
static inline void word_add(void *base, size_t offset, uint32_t difference) {
    uint32_t word = word_at(base, offset) + difference;
    memcpy((uint8_t *)base + offset, &word, sizeof word);
}

static inline void write_difference(Writer *out, uint32_t difference) {
    write_int(out, (int32_t)difference);
}

static inline uint32_t read_difference(Reader *from) {
    return (uint32_t)read_int(from, INT32_MIN, INT32_MAX);
}

#define CHECKSUM_START 2166136261U

// FNV-1a, a word at a time.
static inline uint32_t checksum_add(uint32_t checksum, uint32_t word) {
    return (checksum ^ word) * 16777619U;
}

// Writes `[key, gap, bytes, gap, bytes, ...]` for two planes of SCENE_CELLS that differ.
void cell_runs_write(Writer *out, int key, const uint8_t *base, const uint8_t *cells);
// Reads what follows the key.
void cell_runs_read(Reader *from, uint8_t *cells);
