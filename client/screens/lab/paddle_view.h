// The lab's paddle view: a diagram for each rule, two plots, and the rule's sliders.
#pragma once

#include "client/app/app.h"
#include "client/screens/lab/diagram.h"
#include "client/screens/lab/paddle_model.h"

void paddle_view_frame(App *app, PaddleLab *lab, Rect page);

static inline Color paddle_rule_color(PaddleRuleKind kind) {
    return kind == PADDLE_RULE_EDGE ? THEME_ACCENT : THEME_WARNING;
}

// A real paddle is several ticks wide, so a diagram draws the bodies smaller than the velocities.
typedef struct PaddleDiagram {
    Rect well;
    Camera velocities, bodies;
} PaddleDiagram;

float paddle_diagram_height(float width);
PaddleDiagram paddle_diagram_layout(const PaddleLab *lab, Rect card);
void paddle_diagram_draw(Canvas *canvas, const PaddleLab *lab, PaddleRuleKind kind, Rect card,
                         float glow);

typedef enum PlotKind {
    PLOT_ANGLE,
    PLOT_SPEED,
    PLOT_COUNT,
} PlotKind;

// Its width spans the paddle's reach.
Rect paddle_plot_area(Rect card);
void paddle_plot_draw(Canvas *canvas, const PaddleLab *lab, PlotKind kind, Rect card, float glow);
