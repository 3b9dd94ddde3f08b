// film-party FILE: a few seconds from the thick of a party of bots, for the README, as raw BGRA
// frames. It runs on the party's own clock, so a busy machine makes the same film.
#include <stdio.h>
#include <stdlib.h>

#include "tests/look/party_studio.h"

enum {
    WIDTH = 1280,
    HEIGHT = 720,
    BOARDS_LEFT = 50, // when the film begins
    TICKS_PER_FRAME = 5,
    FRAMES = 46,
};

// Of those who are still in when the film ends, the one who digs out of the most trouble.
static int find_star(Studio *studio) {
    PartyStudio *rehearsal = party_studio_open(studio, PARTY_BOARDS);
    const Party *party = rehearsal->view.party;
    while (party->left > BOARDS_LEFT) {
        party_studio_step(rehearsal);
    }
    int depths[PARTY_BOARDS];
    int bricks[PARTY_BOARDS];
    for (int board = 0; board < party->count; board++) {
        depths[board] = scene_lowest_row(rehearsal->bots.scenes[board]);
        bricks[board] = rehearsal->bots.scenes[board]->players[0].bricks;
    }
    party_studio_play(rehearsal, FRAMES * TICKS_PER_FRAME);
    int star = 0;
    int best = -1;
    for (int board = 0; board < party->count; board++) {
        int broken = rehearsal->bots.scenes[board]->players[0].bricks - bricks[board];
        int merit = depths[board] * depths[board] * broken;
        if (party_is_in(party, board) && merit > best) {
            star = board;
            best = merit;
        }
    }
    SDL_free(rehearsal);
    return star;
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: film-party FILE\n", stderr);
        return 2;
    }
    FILE *file = fopen(argv[1], "wb");
    bool saved = file != NULL;
    Studio *studio = studio_open(WIDTH, HEIGHT);
    int star = find_star(studio);
    PartyStudio *party = party_studio_open(studio, PARTY_BOARDS);
    party->view.own = party->view.shown = star;
    while (party->view.party->left > BOARDS_LEFT) {
        party_studio_play(party, 1);
    }
    for (int frame = 0; saved && frame < FRAMES; frame++) {
        party_studio_play(party, TICKS_PER_FRAME);
        party_studio_draw(party, false);
        SDL_Surface *picture = canvas_capture(studio->canvas);
        saved = picture && fwrite(picture->pixels, (size_t)picture->pitch, HEIGHT, file) == HEIGHT;
        SDL_FreeSurface(picture);
    }
    saved &= file && fclose(file) == 0;
    if (!saved) {
        perror(argv[1]);
    }
    SDL_free(party);
    studio_close(studio);
    return saved ? EXIT_SUCCESS : EXIT_FAILURE;
}
