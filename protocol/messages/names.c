#include "protocol/messages/names.h"

#include "common/base/macros.h"

#include <assert.h>
#include <stdio.h>

static const char *const ADJECTIVES[] = {
    "Bold",   "Brave",  "Breezy",  "Bright", "Bouncy", "Calm",   "Cheery", "Clever",
    "Cosmic", "Cosy",   "Curious", "Dapper", "Daring", "Eager",  "Fancy",  "Fleet",
    "Fuzzy",  "Gentle", "Glad",    "Golden", "Grand",  "Happy",  "Hardy",  "Jazzy",
    "Jolly",  "Keen",   "Kind",    "Lively", "Lucky",  "Mellow", "Merry",  "Mighty",
    "Nimble", "Noble",  "Peppy",   "Plucky", "Proud",  "Quick",  "Snappy", "Snowy",
    "Speedy", "Spry",   "Steady",  "Sunny",  "Swift",  "Witty",  "Zesty",  "Zippy",
};
static const char *const ANIMALS[] = {
    "Alpaca",  "Badger", "Bison",  "Camel",  "Crane",  "Dingo",  "Dolphin", "Eagle",
    "Falcon",  "Ferret", "Finch",  "Fox",    "Gecko",  "Heron",  "Ibex",    "Jaguar",
    "Koala",   "Lark",   "Lemur",  "Llama",  "Lynx",   "Magpie", "Marmot",  "Moose",
    "Narwhal", "Newt",   "Ocelot", "Orca",   "Otter",  "Owl",    "Panda",   "Parrot",
    "Penguin", "Puffin", "Puma",   "Quokka", "Rabbit", "Raven",  "Robin",   "Seal",
    "Sparrow", "Tapir",  "Tiger",  "Toucan", "Turtle", "Walrus", "Wombat",  "Zebra",
};

void name_generate(const PublicKey *key, int local_player, char name[NAME_SIZE]) {
    assert(local_player >= 0 && local_player < MAX_LOCAL_PLAYERS);
    // The steps put those on one couch far apart in both lists, so their initials differ too.
    size_t adjective = key->bytes[0] + 256U * key->bytes[1] + 11U * local_player;
    size_t animal = key->bytes[2] + 256U * key->bytes[3] + 13U * local_player;
    snprintf(name, NAME_SIZE, "%s %s", ADJECTIVES[adjective % COUNT_OF(ADJECTIVES)],
             ANIMALS[animal % COUNT_OF(ANIMALS)]);
}
