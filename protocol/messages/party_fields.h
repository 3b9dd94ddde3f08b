// The tables of a party's reliable messages. The server stores some of these records too.
#pragma once

#include "protocol/codec/schema.h"

extern const Schema PLACES_FIELDS[], ROUND_FIELDS[], WINNINGS_FIELDS[], STANDINGS_FIELDS[];
