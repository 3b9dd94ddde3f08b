#include "client/view/blend.h"

// Longer gaps are not blended. Even the fastest valid body stays within a Fixed for this many
// ticks.
#define MAX_SPAN 96

Fixed blend_fixed(Fixed from, Fixed to, double share) {
    return (Fixed)(from + ((double)to - from) * share);
}

// Along one axis, the line that leaves the first state meets the line that reaches the second at
// the instant of the bounce. If they do not meet in between, a straight line has to do.
static void blend_axis(Fixed *position, Fixed *velocity, Fixed to, Fixed to_velocity, int span,
                       double elapsed) {
    double turn = (double)*velocity - to_velocity;
    double bounce = turn != 0 ? ((double)to - *position - (double)to_velocity * span) / turn : -1;
    if (bounce < 0 || bounce > span) {
        *position = blend_fixed(*position, to, elapsed / span);
    } else if (elapsed < bounce) {
        *position = (Fixed)(*position + *velocity * elapsed);
    } else {
        *position = (Fixed)(to - to_velocity * (span - elapsed));
        *velocity = to_velocity;
    }
}

Body blend_body(const Body *from, const Body *to, int span, double elapsed) {
    Body body = *from;
    if (body.id == 0 || span <= 0 || span > MAX_SPAN) {
        return body;
    }
    if (to->id != from->id) {
        body.position.x = (Fixed)(body.position.x + body.velocity.x * elapsed);
        body.position.y = (Fixed)(body.position.y + body.velocity.y * elapsed);
        return body;
    }
    blend_axis(&body.position.x, &body.velocity.x, to->position.x, to->velocity.x, span, elapsed);
    blend_axis(&body.position.y, &body.velocity.y, to->position.y, to->velocity.y, span, elapsed);
    return body;
}

void blend_scenes(const Scene *from, const Scene *to, double time, Scene *blended) {
    int span = to->tick - from->tick;
    double elapsed = time - from->tick;
    *blended = elapsed >= span ? *to : *from;
    if (elapsed <= 0 || elapsed >= span) {
        return;
    }
    blended->tick = (Tick)time;
    for (int seat = 0; seat < SCENE_PLAYERS; seat++) {
        if (from->players[seat].present && to->players[seat].present) {
            blended->players[seat].x =
                blend_fixed(from->players[seat].x, to->players[seat].x, elapsed / span);
        }
    }
    for (int row = 0; row < SCENE_BALLS; row++) {
        blended->balls[row].body =
            blend_body(&from->balls[row].body, &to->balls[row].body, span, elapsed);
    }
    for (int row = 0; row < SCENE_DROPS; row++) {
        blended->drops[row].body =
            blend_body(&from->drops[row].body, &to->drops[row].body, span, elapsed);
    }
    for (int row = 0; row < SCENE_SHOTS; row++) {
        blended->shots[row].body =
            blend_body(&from->shots[row].body, &to->shots[row].body, span, elapsed);
    }
    if (!scene_is_valid(blended)) { // a forged body has flown out of range
        *blended = *from;
    }
}
