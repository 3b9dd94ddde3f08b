// The ball can touch a cell only while its bounding square does. That square covers a few cells to
// begin with, and gains one row or column each time its leading edge crosses a grid line. So the
// search tries those first cells, then walks the lines of each axis, and nothing else.
#include "common/physics/sweep.h"

#include <stddef.h>

// Corners are solved in lengths this many times finer than Fixed.
enum {
    CORNER_PRECISION = 16
};

// A run of columns or rows, both ends included.
typedef struct Span {
    int first, last;
} Span;

typedef struct Search {
    const Grid *grid;
    const Flight *flight;
    const SweepObserver *observer;
    Hit *hit;
} Search;

static int floor_divide(Fixed value, Fixed divisor) {
    return value / divisor - (value % divisor < 0);
}

// The cells that reach within `radius` of `centre`, counting those that only touch.
static Span span_around(Fixed centre, Fixed radius, Fixed cell_size) {
    return (Span){floor_divide(centre - radius - 1, cell_size),
                  floor_divide(centre + radius, cell_size)};
}

static Span span_within(Span span, int count) {
    return (Span){span.first > 0 ? span.first : 0, span.last < count ? span.last : count - 1};
}

static bool is_solid(const Grid *grid, int col, int row) {
    return grid->solid[grid->cells[row * grid->cols + col]];
}

// A corner that a neighbour shares is part of a flat face. A ball in the open meets that neighbour
// first, and one that overlaps the face must not snag on the seam.
static bool is_exposed_corner(const Grid *grid, int col, int row, Vec outward) {
    int next_col = col + fixed_sign(outward.x);
    int next_row = row + fixed_sign(outward.y);
    return !(next_col >= 0 && next_col < grid->cols && is_solid(grid, next_col, row)) &&
           !(next_row >= 0 && next_row < grid->rows && is_solid(grid, col, next_row));
}

static Vec nearest_in_cell(const Grid *grid, int col, int row, Vec point) {
    Fixed left = col * grid->cell_width;
    Fixed top = row * grid->cell_height;
    return (Vec){fixed_clamp(point.x, left, left + grid->cell_width),
                 fixed_clamp(point.y, top, top + grid->cell_height)};
}

// The length of `vec` along `direction`, times FRACTION_ONE.
static int64_t project(Vec vec, Direction direction) {
    return (int64_t)vec.x * direction.x + (int64_t)vec.y * direction.y;
}

// Anything slower than one unit is a graze: reflecting it could round back to the same velocity.
static bool approaches(Vec velocity, Direction normal) {
    return project(velocity, normal) <= -FRACTION_ONE;
}

static int64_t fine_length_along(Vec vec, Direction direction) {
    return divide_rounded(project(vec, direction), FRACTION_ONE / CORNER_PRECISION);
}

// Measuring the corner along and across the path keeps every product within 64 bits, which the
// usual quadratic would not.
static bool reaches_corner(const Flight *flight, Vec corner, Fraction *time) {
    Vec offset = vec_sub(corner, flight->position);
    if ((int64_t)offset.x * flight->velocity.x + (int64_t)offset.y * flight->velocity.y <= 0) {
        return false;
    }
    Direction forward = vec_direction(flight->velocity);
    int64_t across = fine_length_along(offset, (Direction){-forward.y, forward.x});
    int64_t radius = (int64_t)flight->radius * CORNER_PRECISION;
    if (across <= -radius || across >= radius) {
        return false;
    }
    int64_t gap = fine_length_along(offset, forward) - isqrt(radius * radius - across * across);
    int64_t speed = fine_length_along(flight->velocity, forward);
    if (gap > speed) {
        return false;
    }
    Fraction delay = gap > 0 ? fraction_of(gap, speed) : 0;
    if (delay > FRACTION_ONE - flight->now) {
        return false;
    }
    *time = flight->now + delay;
    return true;
}

static int compare_cells(Contact a, Contact b) {
    return a.col != b.col ? a.col - b.col : a.row - b.row;
}

static void keep_if_earliest(Hit *hit, Contact contact, Fraction time) {
    if (time > hit->time) {
        return;
    }
    if (time < hit->time) {
        hit->time = time;
        hit->count = 0;
    }
    int place = 0;
    while (place < hit->count && compare_cells(hit->contacts[place], contact) < 0) {
        place++;
    }
    bool known = place < hit->count && compare_cells(hit->contacts[place], contact) == 0;
    if (known || hit->count == HIT_MAX_CONTACTS) {
        return;
    }
    for (int i = hit->count++; i > place; i--) {
        hit->contacts[i] = hit->contacts[i - 1];
    }
    hit->contacts[place] = contact;
}

// At `time` the ball is at `centre`, and its square touches this brick. If the centre is level
// with a face, the ball touches that face now. Otherwise only the nearest corner can stop it.
static void try_brick(const Search *search, int col, int row, Vec centre, Fraction time) {
    const Flight *flight = search->flight;
    Vec nearest = nearest_in_cell(search->grid, col, row, centre);
    Vec away = vec_sub(centre, nearest);
    Contact contact = {.col = col, .row = row};
    if (away.x == 0 || away.y == 0) {
        contact.normal.x = fixed_sign(away.x) * FRACTION_ONE;
        contact.normal.y = fixed_sign(away.y) * FRACTION_ONE;
    } else if (is_exposed_corner(search->grid, col, row, away) &&
               reaches_corner(flight, nearest, &time)) {
        contact.normal = vec_direction(vec_sub(flight_position_at(flight, time), nearest));
    }
    if (!approaches(flight->velocity, contact.normal)) {
        return;
    }
    if (search->observer) {
        search->observer->candidate(search->observer->context, contact, time);
    }
    keep_if_earliest(search->hit, contact, time);
}

static inline void try_cells(const Search *search, Span cols, Span rows, Vec centre,
                             Fraction time) {
    cols = span_within(cols, search->grid->cols);
    rows = span_within(rows, search->grid->rows);
    for (int row = rows.first; row <= rows.last; row++) {
        for (int col = cols.first; col <= cols.last; col++) {
            if (is_solid(search->grid, col, row)) {
                try_brick(search, col, row, centre, time);
            }
        }
    }
}

// Tries the cells that the ball's square gains as it enters column or row `index`.
static void enter_cells(const Search *search, Axis axis, int index, Fraction time) {
    const Grid *grid = search->grid;
    Fixed radius = search->flight->radius;
    Vec centre = flight_position_at(search->flight, time);
    Span entered = {index, index};
    if (axis == AXIS_X) {
        try_cells(search, entered, span_around(centre.y, radius, grid->cell_height), centre, time);
    } else {
        try_cells(search, span_around(centre.x, radius, grid->cell_width), entered, centre, time);
    }
}

static Fixed component(Vec vec, Axis axis) {
    return axis == AXIS_X ? vec.x : vec.y;
}

// Visits, in order of time, each line of one axis beyond the cells that are `covered` already.
static inline void walk_lines(const Search *search, Axis axis, Span covered) {
    const Flight *flight = search->flight;
    Fixed cell_size = axis == AXIS_X ? search->grid->cell_width : search->grid->cell_height;
    Fixed speed = fixed_abs(component(flight->velocity, axis));
    int step = component(flight->velocity, axis) < 0 ? -1 : 1;
    Fraction time_left = FRACTION_ONE - flight->now;
    Fixed travel = fixed_scale(speed, time_left);

    int index = step > 0 ? covered.last + 1 : covered.first - 1;
    for (;; index += step) {
        Fixed line = (step > 0 ? index : index + 1) * cell_size;
        Fixed gap = step * (line - component(flight->position, axis)) - flight->radius;
        if (gap > travel) {
            return;
        }
        Fraction time = flight->now + fixed_min(fraction_of(gap, speed), time_left);
        if (search->observer) {
            search->observer->line(search->observer->context, axis, line, time);
        } else if (time > search->hit->time) {
            return;
        }
        enter_cells(search, axis, index, time);
    }
}

bool sweep_observe(const Grid *grid, const Flight *flight, const SweepObserver *observer,
                   Hit *hit) {
    Search search = {grid, flight, observer, hit};
    hit->time = FRACTION_ONE;
    hit->count = 0;
    Span cols = span_around(flight->position.x, flight->radius, grid->cell_width);
    Span rows = span_around(flight->position.y, flight->radius, grid->cell_height);
    try_cells(&search, cols, rows, flight->position, flight->now);
    walk_lines(&search, AXIS_Y, rows);
    walk_lines(&search, AXIS_X, cols);
    return hit->count > 0;
}

bool sweep_find_hit(const Grid *grid, const Flight *flight, Hit *hit) {
    return sweep_observe(grid, flight, NULL, hit);
}

// The normal that `velocity` meets most squarely. Equals are averaged, which favours neither side.
static Direction most_head_on(const Hit *hit, Vec velocity) {
    Direction normal = {0, 0};
    Vec sum = {0, 0};
    int equals = 0;
    int64_t lowest = INT64_MAX;
    for (int i = 0; i < hit->count; i++) {
        Direction other = hit->contacts[i].normal;
        int64_t rate = project(velocity, other);
        if (rate < lowest) {
            lowest = rate;
            normal = other;
            sum = (Vec){0, 0};
            equals = 0;
        }
        if (rate == lowest) {
            sum = vec_add(sum, (Vec){other.x / HIT_MAX_CONTACTS, other.y / HIT_MAX_CONTACTS});
            equals++;
        }
    }
    return equals > 1 ? vec_direction(sum) : normal;
}

Vec hit_reflect(const Hit *hit, Vec velocity) {
    for (int turns = 0; turns < SWEEP_MAX_HITS; turns++) {
        Direction normal = most_head_on(hit, velocity);
        if (!approaches(velocity, normal)) {
            break;
        }
        Fixed push = (Fixed)divide_rounded(-2 * project(velocity, normal), FRACTION_ONE);
        velocity = vec_add(velocity, vec_toward(normal, push));
    }
    return velocity;
}

bool grid_overlaps(const Grid *grid, Vec centre, Fixed radius) {
    Span cols = span_within(span_around(centre.x, radius, grid->cell_width), grid->cols);
    Span rows = span_within(span_around(centre.y, radius, grid->cell_height), grid->rows);
    for (int row = rows.first; row <= rows.last; row++) {
        for (int col = cols.first; col <= cols.last; col++) {
            if (is_solid(grid, col, row) &&
                vec_length(vec_sub(centre, nearest_in_cell(grid, col, row, centre))) < radius) {
                return true;
            }
        }
    }
    return false;
}
