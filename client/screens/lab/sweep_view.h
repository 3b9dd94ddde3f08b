// The lab's sweep view: the sweep one step at a time, beside a naive test of the path's end point.
#pragma once

#include "client/screens/lab/diagram.h"
#include "client/screens/lab/sweep_model.h"

void sweep_view_frame(Ui *ui, Canvas *canvas, SweepLab *lab, Rect page);

// The part of a card that shows the bricks.
typedef struct Pane {
    Rect well;
    Camera camera;
} Pane;

// Of the words at the foot of a card.
float sweep_caption_height(Rect card);
Pane sweep_pane_layout(const SweepLab *lab, Rect card);
void sweep_pane_draw_step(Canvas *canvas, const SweepLab *lab, Pane pane, const SweepTrace *trace,
                          const SweepStep *step);
void sweep_pane_draw_naive(Canvas *canvas, const SweepLab *lab, Pane pane, NaiveResult naive);

// What a pane shows, in words.
typedef struct Caption {
    const char *heading;
    char text[200];
} Caption;

Caption caption_for_step(const SweepTrace *trace, const SweepStep *step);
Caption caption_for_naive(const SweepLab *lab, const SweepTrace *trace, NaiveResult naive);

static inline double share_of_tick(Fraction time) {
    return (double)time / FRACTION_ONE;
}
