// The rules part of a snapshot. Only a client with the same RULES_VERSION is sent it, so it may
// follow the layout of HiddenState.
#pragma once

#include "protocol/codec/pack.h"
#include "protocol/snapshot/history.h"

// Writes one array: how the rules differ from `base`, and the buttons of the last `age` ticks.
// With no `base`, only the buttons.
void rules_delta_write(Writer *out, const HiddenState *base, const World *world,
                       const InputHistory *inputs, int age);

// Reads that array into a world that holds the base's rules and the new tick.
void rules_delta_read(Reader *from, World *world, InputHistory *inputs);

uint32_t rules_checksum(const HiddenState *rules);
