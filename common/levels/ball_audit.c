#include "common/levels/ball_audit.h"

#include "common/game/modes.h"

#include <math.h>

// The sweep rounds to 1/65536 px, so a ball that touches a brick may seem a hair inside it.
#define TOLERANCE_PX 0.002

static double px(Fixed length) {
    return (double)length / FIXED_ONE;
}

static double distance_outside(double value, double low, double high) {
    return fmax(fmax(low - value, value - high), 0);
}

static bool overlaps_a_brick(const Scene *scene, double x, double y, double radius) {
    const Field *field = &scene->field;
    double width = px(field->cell_width);
    double height = px(field->cell_height);
    int last_row = (int)fmin(floor((y + radius) / height), field->rows - 1);
    int last_col = (int)fmin(floor((x + radius) / width), field->cols - 1);
    for (int row = (int)fmax((y - radius) / height, 0); row <= last_row; row++) {
        for (int col = (int)fmax((x - radius) / width, 0); col <= last_col; col++) {
            if (scene->cells[row * field->cols + col] != 0 &&
                hypot(distance_outside(x, col * width, (col + 1) * width),
                      distance_outside(y, row * height, (row + 1) * height)) <
                    radius - TOLERANCE_PX) {
                return true;
            }
        }
    }
    return false;
}

static bool is_outside_field(const Scene *scene, double x, double y) {
    double width = scene->field.cols * px(scene->field.cell_width);
    double height = scene->field.rows * px(scene->field.cell_height);
    bool left_by_open_end = y > height || (y < 0 && mode_info(scene->status.mode)->sides > 1);
    return !left_by_open_end && (x < 0 || x > width || y < 0);
}

bool audit_balls(const Scene *scene) {
    for (int row = 0; row < SCENE_BALLS; row++) {
        const Ball *ball = &scene->balls[row];
        double x = px(ball->body.position.x);
        double y = px(ball->body.position.y);
        if (ball->body.id != 0 &&
            (is_outside_field(scene, x, y) || overlaps_a_brick(scene, x, y, px(ball->radius)))) {
            return false;
        }
    }
    return true;
}
