#include "client/screens/lab/sweep_view.h"

#define SAY(caption, ...) SDL_snprintf((caption).text, sizeof(caption).text, __VA_ARGS__)

static const char *describe_hit(const Hit *hit) {
    Direction first = hit->contacts[0].normal;
    Direction last = hit->contacts[hit->count - 1].normal;
    if (hit->count == 1) {
        return first.x && first.y ? "a round corner, so the ball reflects about the true normal"
                                  : "a flat face, which reverses one axis";
    }
    return first.x == last.x && first.y == last.y
               ? "a seam. Both bricks are hit, and the ball reflects once"
               : "an inner corner. Each brick is hit, and each turns the ball";
}

Caption caption_for_step(const SweepTrace *trace, const SweepStep *step) {
    static const char *const HEADINGS[STEP_KIND_COUNT] = {
        "The path",         "Shifted grid lines", "Candidate contacts",
        "The earliest hit", "The remainder",      "The whole tick",
    };
    const Leg *leg = &trace->legs[step->leg];
    double speed = to_float(vec_length(leg->flight.velocity));
    double time = share_of_tick(leg->hit.time);
    int hits = trace_hit_count(trace);
    Caption caption = {.heading = HEADINGS[step->kind]};
    switch (step->kind) {
    case STEP_PATH:
        SAY(caption, "With nothing in its way, the ball would travel %.1f px in this tick.", speed);
        break;
    case STEP_LINES:
        SAY(caption,
            "The path crosses %d grid line%s, each moved toward the ball by its radius. %s",
            step->line_count, plural(step->line_count),
            leg->hit.count ? "Only the cells there are tried." : "It meets no brick.");
        break;
    case STEP_CANDIDATES:
        SAY(caption, "The ball would touch %d brick%s, each at its own time t within the tick.",
            step->candidate_count, plural(step->candidate_count));
        break;
    case STEP_EARLIEST:
        SAY(caption, "The least time wins: t = %.3f. It is %s.", time, describe_hit(&leg->hit));
        break;
    case STEP_REMAINDER:
        SAY(caption,
            "%.1f × (1 − %.3f) = %.1f px is left. It is laid along the new direction, and "
            "swept again.",
            speed, time, speed * (1 - time));
        break;
    default:
        SAY(caption,
            hits == SWEEP_MAX_HITS
                ? "%d hit%s is the limit for one tick, so the ball stops short of its %.1f px."
                : "%d bounce%s in %.1f px of travel. A bounce costs neither time nor speed.",
            hits, plural(hits), speed);
        break;
    }
    return caption;
}

Caption caption_for_naive(const SweepLab *lab, const SweepTrace *trace, NaiveResult naive) {
    Caption caption = {0};
    double error = to_float(vec_length(vec_sub(lab->end, trace->finish.position)));
    if (naive.overlaps == 0 && trace_hit_count(trace) == 0) {
        caption.heading = "No difference";
        SAY(caption, "Nothing is in the way, so both methods agree.");
    } else if (naive.overlaps == 0) {
        caption.heading = "Passes through";
        SAY(caption, "The end point is clear, so the test never sees the brick that lies between.");
    } else if (naive.overlaps > 1 && vec_equal(naive.velocity, vec_sub(lab->end, lab->start))) {
        caption.heading = "Carries on";
        SAY(caption,
            "%d bricks each reverse the ball, which cancels out. It goes on into the wall.",
            naive.overlaps);
    } else if (vec_equal(naive.velocity, trace->finish.velocity)) {
        caption.heading = "Bounces too late";
        SAY(caption,
            "The ball turns only once it is inside a brick, %.1f px from where it should be.",
            error);
    } else {
        caption.heading = "Turns the wrong way";
        SAY(caption,
            "From inside a brick, the test must guess what was hit. The ball is %.1f px from where "
            "it should be.",
            error);
    }
    return caption;
}
