// The parts of the game form that belong to one mode. Each takes its rows off the top of `area`.
#pragma once

#include "client/app/app.h"
#include "protocol/messages/types.h"

Rect next_option(Rect *area);

// The goals, the time limit and the handicap.
void choose_duel_rules(App *app, RoomSettings *settings, bool solo, Rect *area);
// Among the first `reached` levels. Returns whether it changed.
bool choose_first_level(App *app, RoomSettings *settings, int reached, Rect *area);

// What a short or daily run is, in place of the choice of a set.
void describe_run(App *app, RunKind kind, Rect card);
// A picture for such a run, whose levels are not shown beforehand.
void draw_run_picture(Canvas *canvas, Rect area);
