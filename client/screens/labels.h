// The words that screens show for a room's settings.
#pragma once

#include "common/ai/brain.h"
#include "common/base/net.h"
#include "common/game/modes.h"
#include "protocol/messages/types.h"

extern const char *const DIFFICULTY_LABELS[DIFFICULTY_COUNT];
extern const char *const RUN_LABELS[RUN_KIND_COUNT];
extern const char *const STRENGTH_LABELS[STRENGTH_COUNT];

// The name to show for RoomSettings.set, which may be empty.
const char *set_label(const char *set, Mode mode);
// The same, or the name of a short or daily run.
const char *game_label(const RoomSettings *settings);
// "Edge", "Classic, tuned" and so on, for RoomSettings.paddle_rule.
const char *rule_label(const char *text);
const char *carrier_label(Carrier carrier);
