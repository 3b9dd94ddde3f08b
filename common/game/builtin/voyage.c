#include "common/game/builtin/builtin.h"

static const Sketch SKETCHES[] = {
    {"Fireworks",
     {
         ".............. ..............",
         ".............. ..............",
         ".ddd..hh..ddd. ..1...22...1..",
         ".d*d.h**h.d*d. .b.+......+.b.",
         ".ddd..hh..ddd. ..m...pp...m..",
         ".............. ..............",
         "..fff.gg.fff.. ...0..**..0...",
         "..f*f****f*f.. ..b........b..",
         "..fff.gg.fff.. ...+..bb..+...",
     }},
    {"Rainbow",
     {
         ".............. ..............",
         ".............. ..............",
         "dddddddddddddd ..1...b....1..",
         "eeeeeeeeeeeeee ....m....p....",
         "fff*ffffff*fff .b..........b.",
         "gggggggggggggg ...+...w..+...",
     }},
};

const BuiltinSet BUILTIN_VOYAGE = {"Voyage", SKETCHES, sizeof SKETCHES / sizeof *SKETCHES};
