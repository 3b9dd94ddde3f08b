// One ball about to meet a paddle. Its centre reaches the origin in exactly one tick, so the ball's
// place is its velocity reversed, and the paddle's place chooses the point of contact.
#pragma once

#include "client/screens/lab/bounce.h"
#include "common/physics/paddle.h"

typedef enum PaddleHandle {
    PADDLE_HANDLE_NONE,
    PADDLE_HANDLE_BALL,
    PADDLE_HANDLE_PADDLE,
} PaddleHandle;

typedef struct PaddleLab {
    PaddleRule rule; // its kind is the one to play and copy
    Vec entry;
    Fixed offset; // of the contact from the paddle's centre
    Fixed half_width, radius;
    Vec recorded_exit;              // from a replay, until the shot is changed; else zero
    int handles[PADDLE_RULE_COUNT]; // the PaddleHandle that the arrows move, on each diagram
    Fixed grip;                     // how far from its centre the pointer holds the paddle
    PaddleHandle dragged;           // what the pointer last took hold of
} PaddleLab;

void paddle_lab_init(PaddleLab *lab, PaddleRule rule);
// A paddle from the top of the field is shown at the bottom too.
void paddle_lab_load_bounce(PaddleLab *lab, const LabBounce *bounce);

// The greatest speed that the diagrams show.
Fixed paddle_lab_range(const PaddleLab *lab);
Fixed paddle_lab_reach(const PaddleLab *lab);

// The ball stays above the paddle, and within the range.
void paddle_lab_set_entry(PaddleLab *lab, Vec entry);
// The paddle stops half its width from the origin, which is the exact corner hit.
void paddle_lab_set_offset(PaddleLab *lab, Fixed offset);

// Plays the tick as a match would. `offset` is within the reach.
Vec paddle_lab_exit(const PaddleLab *lab, PaddleRuleKind kind, Fixed offset);

// From vertical, positive for a ball that moves right.
float degrees_of(Vec velocity);
float speed_of(Vec velocity);
