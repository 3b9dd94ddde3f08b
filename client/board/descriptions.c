#include "client/board/descriptions.h"

#include <stddef.h>

#include "common/game/bricks.h"
#include "common/game/extras.h"

const DescribedBrick DESCRIBED_BRICKS[] = {
    {BRICK_PLAIN_FIRST, "Breaks at one hit"},
    {BRICK_GROWN_FIRST, "What a seed grows. Breaks at one hit"},
    {BRICK_TOUGH_3, "Takes up to three hits"},
    {BRICK_HIDDEN, "Invisible until it is hit, and takes four hits"},
    {BRICK_HEALING_3, "Mends itself unless you finish it"},
    {BRICK_BOMB, "Destroys the bricks around it"},
    {BRICK_SEED, "Grows bricks around it"},
    {BRICK_STONE, "Only an energy ball breaks it"},
    {BRICK_CHAOS_STONE, "A stone that throws balls off course"},
    {BRICK_STEEL, "Nothing breaks it"},
    {BRICK_GUARD, "Guards a goal in a duel"},
    {BRICK_NONE, NULL},
};

static const char *const EXTRAS[EXTRA_CODES] = {
    [EXTRA_GOLD] = "Bricks drop points",
    [EXTRA_WIDER] = "Your paddle grows",
    [EXTRA_NARROWER] = "Your paddle shrinks",
    [EXTRA_LIFE] = "One more life. In a duel it mends your wall",
    [EXTRA_BALL] = "One more ball, from your paddle",
    [EXTRA_STICKY] = "Your paddle holds each ball, to aim it",
    [EXTRA_ENERGY] = "Flies through everything but steel",
    [EXTRA_FLOOR] = "Sends missed balls back",
    [EXTRA_GUN] = "Your paddle fires by itself",
    [EXTRA_EXPLOSIVE] = "Each brick that it hits explodes",
    [EXTRA_SLOW] = "Every ball slows down",
    [EXTRA_FAST] = "Every ball speeds up",
    [EXTRA_GOOD_MAGNET] = "Pulls good extras to your paddle",
    [EXTRA_BAD_MAGNET] = "Pulls bad extras to your paddle",
    [EXTRA_JOKER] = "Takes every falling good extra, twice",
    [EXTRA_CANCEL] = "Ends every effect, good and bad",
    [EXTRA_MORE_TIME] = "Running effects last longer",
    [EXTRA_RANDOM] = "Any other extra",
    [EXTRA_FROZEN] = "Your paddle cannot move",
    [EXTRA_DARKNESS] = "Dims your board",
    [EXTRA_CHAOS] = "Balls bounce off course",
    [EXTRA_GHOST] = "Your paddle vanishes unless it moves",
    [EXTRA_WEAK] = "Some hits do no damage",
};

const char *extra_description(int code) {
    return code >= 0 && code < EXTRA_CODES && EXTRAS[code] ? EXTRAS[code] : "";
}
