// The picture of a party: where its boards go, and that each thing that matters shows.
#include "common/game/bricks.h"
#include "tests/look/party_studio.h"
#include "tests/look/photo.h"

static Photo before, after;

static PartyLayout shoot(PartyStudio *party, Photo *photo) {
    PartyLayout layout = party_studio_draw(party, false);
    photo_take(photo, party->studio->canvas);
    return layout;
}

// Since the last call.
static int changes_in(PartyStudio *party, Rect area) {
    shoot(party, &after);
    int changes = photo_changes(&before, &after, area);
    before = after;
    return changes;
}

static bool lies_in(Rect inner, Rect outer) {
    return inner.x >= outer.x && inner.y >= outer.y && inner.x + inner.w <= outer.x + outer.w &&
           inner.y + inner.h <= outer.y + outer.h;
}

// Returns a bit for each board that has a tile.
static uint64_t check_layout(const PartyLayout *layout, Rect area) {
    const Rect others[] = {layout->count,   layout->strength, layout->feed,  layout->strip,
                           layout->control, layout->menu,     layout->invite};
    uint64_t boards = 0;
    assert_true(lies_in(layout->field, area));
    for (int i = 0; i < layout->tile_count; i++) {
        Rect tile = party_tile_rect(&layout->tiles[i]);
        boards |= UINT64_C(1) << layout->tiles[i].board;
        assert_true(lies_in(tile, area) && tile.w >= 32);
        assert_int_equal(rects_overlap(tile, layout->field), layout->is_overview && i == 0);
        for (int other = 0; other < i; other++) {
            assert_false(rects_overlap(tile, party_tile_rect(&layout->tiles[other])));
        }
        for (size_t other = 0; other < COUNT_OF(others); other++) {
            assert_false(rects_overlap(tile, others[other]));
        }
    }
    return boards;
}

static void every_board_has_a_place_of_its_own(void **state) {
    Studio *studio = *state;
    static const Rect AREAS[] = {
        {0, 0, 960, 720}, {0, 0, 1280, 720}, {0, 0, 1720, 720}, {0, 0, 960, 1700}};
    PartyStudio *party = party_studio_open(studio, PARTY_BOARDS);
    for (int count = 2; count <= PARTY_BOARDS; count++) {
        party_init(&party->bots.party, count, 1);
        SDL_zero(party->animation);
        party_animate(&party->animation, &party->view, 0);
        uint64_t all = UINT64_MAX >> (PARTY_BOARDS - count);
        for (const Rect *area = AREAS; area < AREAS + COUNT_OF(AREAS); area++) {
            PartyLayout layout = party_layout(studio->canvas, *area, &party->view);
            assert_int_equal(check_layout(&layout, *area), all & ~UINT64_C(1));
            layout = party_overview_layout(*area, &party->view, &party->animation);
            assert_int_equal(check_layout(&layout, *area), all);
        }
    }
    SDL_free(party);
}

static void a_miniature_shows_its_bricks_its_aim_and_its_end(void **state) {
    PartyStudio *party = party_studio_open(*state, 16);
    PartyLayout layout = shoot(party, &before);
    const PartyTile *tile = &layout.tiles[3];
    Rect around = rect_inset(tile->field, -4);
    PartyPlayer *rival = &party->bots.party.players[tile->board];
    assert_int_equal(changes_in(party, around), 0);
    party->view.boards[tile->board].summary.bricks[PARTY_ROWS - 2] = 0x3ff;
    assert_true(changes_in(party, around) > 50);
    rival->target = 0;
    assert_true(changes_in(party, around) > 50);
    party->bots.party.players[0].target = tile->board;
    assert_true(changes_in(party, around) > 50);

    party_animate(&party->animation, &party->view, 0);
    *rival = (PartyPlayer){.place = 16, .target = NO_BOARD, .out_at = 1, .out_by = 0};
    party->bots.party.left--;
    assert_true(party_animate(&party->animation, &party->view, 0).own_knockout);
    assert_false(party_animate(&party->animation, &party->view, 0).own_knockout);
    shoot(party, &after);
    const Rect changed[] = {around, layout.feed, layout.count};
    for (size_t i = 0; i < COUNT_OF(changed); i++) {
        assert_true(photo_changes(&before, &after, changed[i]) > 50);
    }
    SDL_free(party);
}

static void the_queue_the_charge_and_the_danger_show(void **state) {
    Studio *studio = *state;
    PartyStudio *party = party_studio_open(studio, 2);
    Scene *scene = &studio->view.scene;
    studio->info.reduced_motion = true;
    Rect field = shoot(party, &before).field;
    Rect left = {field.x - PARTY_GAUGE, field.y, PARTY_GAUGE - 4, field.h};
    Rect right = {field.x + field.w + 4, field.y, PARTY_GAUGE - 4, field.h};
    scene->rows.queue[0] = scene->tick + 1;
    assert_true(changes_in(party, left) > 100);
    scene->rows.charge = ROW_CHARGE / 2;
    assert_true(changes_in(party, right) > 100);
    scene->cells[PARTY_ROWS * scene->field.cols + 1] = BRICK_PLAIN_FIRST;
    assert_true(changes_in(party, (Rect){field.x + field.w / 2, field.y, field.w / 2, field.h}) >
                500);
    SDL_free(party);
}

static void places_have_their_english_endings(void **state) {
    (void)state;
    static const char *const LABELS[] = {"1st",  "2nd",  "3rd",  "4th",  "10th", "11th",
                                         "12th", "13th", "21st", "42nd", "63rd", "64th"};
    for (size_t i = 0; i < COUNT_OF(LABELS); i++) {
        assert_string_equal(place_label(SDL_atoi(LABELS[i])).text, LABELS[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_board_has_a_place_of_its_own),
        cmocka_unit_test(a_miniature_shows_its_bricks_its_aim_and_its_end),
        cmocka_unit_test(the_queue_the_charge_and_the_danger_show),
        cmocka_unit_test(places_have_their_english_endings),
    };
    return cmocka_run_group_tests(tests, photo_open_studio, photo_close_studio);
}
