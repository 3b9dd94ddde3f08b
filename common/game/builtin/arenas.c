#include "common/game/builtin/builtin.h"

static const Sketch SKETCHES[] = {
    {"Islands",
     {
         ".............. ..............",
         ".............. ..............",
         ".............. ..............",
         ".............. ..............",
         ".............. ..............",
         ".............. ..............",
         ".............. ..............",
         "..dd......dd.. ..+........b..",
         ".d*fd....df*d. ..............",
         ".d*fd....df*d. ..............",
         "..dd......dd.. ..b........+..",
     }},
};

const BuiltinSet BUILTIN_ARENAS = {"Arenas", SKETCHES, sizeof SKETCHES / sizeof *SKETCHES};
