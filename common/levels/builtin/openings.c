// The bricks that a party's boards start with. A board has only a level's ten middle columns, and
// every brick must hang from the top row.
#include "common/base/macros.h"
#include "common/levels/builtin/builtin.h"

static const Sketch SKETCHES[] = {
    {"Bunting",
     {
         "..kkkkkkkkkk.. ..............",
         "..jj*jjjj*jj.. ......l.......",
         "..iiiiiiiiii.. ...p......p...",
         "..hhhh**hhhh.. ..............",
         "..gggggggggg.. ....b....b....",
         "..fff.ff.fff.. ......ww......",
         "...e......e... ...+......+...",
     }},
    {"Chandelier",
     {
         "..kkkkkkkkkk.. ..............",
         "..j*jjjjjj*j.. .......l......",
         "..ii..ii..ii.. ..p........p..",
         "......**...... ..............",
         "...gggggggg... ....b....b....",
         "...ffffffff... .....w..w.....",
         "...e.e..e.e... ...+......+...",
     }},
    {"Balloons",
     {
         "..kkkkkkkkkk.. ..............",
         "..jjjj**jjjj.. .....l........",
         "...i..ii..i... ......pp......",
         "..hhh....hhh.. ..w........w..",
         "..g*g....g*g.. ....b....b....",
         "..fff....fff.. ..............",
         "...e......e... ...+......+...",
     }},
    {"Cake",
     {
         "..kkkkkkkkkk.. ..............",
         "..*jjjjjjjj*.. ........l.....",
         "...iiiiiiii... ...p......p...",
         "...hh*hh*hh... ..............",
         "....gggggg.... ....b....b....",
         "....ffffff.... ......ww......",
         ".....e..e..... .....+..+.....",
     }},
};

const BuiltinSet BUILTIN_OPENINGS = {"Openings", SKETCHES, COUNT_OF(SKETCHES)};
