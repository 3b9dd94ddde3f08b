// The rules that act on the sweep's results: how fast a ball may go, and in which directions.
#pragma once

#include "common/game/rules/step.h"

// The speed of a serve.
Fixed ball_speed_slowest(const Step *step, const Ball *ball);

// `velocity`, at the nearest speed that is allowed now.
Vec ball_speed_limit(const Step *step, const Ball *ball, Vec velocity);

// `velocity` turned at random by up to `degrees`, unless that would lead back into `hit`.
Vec ball_speed_scatter(const Hit *hit, Vec velocity, Fixed degrees, uint32_t random);

// `velocity`, made steeper if it is too flat to get anywhere.
Vec ball_speed_steepen(const Hit *hit, Vec velocity);
