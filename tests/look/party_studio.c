#include "tests/look/party_studio.h"

#include "protocol/messages/names.h"

static void look(PartyStudio *party) {
    Studio *studio = party->studio;
    for (int board = 0; board < party->bots.party.count; board++) {
        party->view.boards[board].summary = board_summary(party->bots.scenes[board]);
    }
    studio->view.scene = *party->bots.scenes[party->view.shown];
    view_set_seat(&studio->view, party->view.shown == party->view.own ? 0 : NO_SEAT);
    cues_track(&studio->cues, &studio->view);
}

PartyStudio *party_studio_open(Studio *studio, int boards) {
    PartyStudio *party = SDL_calloc(1, sizeof *party);
    assert(party);
    party->studio = studio;
    bot_party_start(&party->bots, boards, STRENGTH_STRONG, 0);
    party->view = (PartyView){.party = &party->bots.party, .view = &studio->view};
    for (int board = 0; board < boards; board++) {
        name_generate(&(PublicKey){{(uint8_t)(37 * board), (uint8_t)board, (uint8_t)(11 * board)}},
                      0, party->names[board]);
        party->view.boards[board] = (PartyEntry){party->names[board], .is_bot = board % 3 == 2};
    }
    studio->view = (View){.tick_rate = TICK_RATE};
    studio->info = (BoardInfo){0};
    SDL_zero(studio->cues);
    look(party);
    return party;
}

void party_studio_step(PartyStudio *party) {
    bot_party_step(&party->bots);
    look(party);
}

void party_studio_play(PartyStudio *party, int ticks) {
    for (int i = 0; i < ticks; i++) {
        party_studio_step(party);
        party_animate(&party->animation, &party->view, 1.0f / TICK_RATE);
    }
}

PartyLayout party_studio_draw(PartyStudio *party, bool overview) {
    Canvas *canvas = party->studio->canvas;
    canvas_begin(canvas);
    Rect bounds = canvas_bounds(canvas);
    PartyLayout layout = overview ? party_overview_layout(bounds, &party->view, &party->animation)
                                  : party_layout(canvas, bounds, &party->view);
    party_draw(&party->animation, canvas, &layout, &party->view, &party->studio->info);
    if (!overview) {
        const PartyPlayer *own = &party->bots.party.players[party->view.own];
        party_draw_targeting(canvas, layout.control, (Targeting)own->targeting, "↓");
    }
    canvas_end(canvas);
    return layout;
}
