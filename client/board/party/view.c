#include "client/board/party/view.h"

static bool is_ahead(const PartyPlayer *a, const PartyPlayer *b) {
    return a->place != b->place           ? a->place < b->place
           : a->knockouts != b->knockouts ? a->knockouts > b->knockouts
                                          : a->rows_sent > b->rows_sent;
}

void party_view_rank(const PartyView *view, int boards[PARTY_BOARDS]) {
    const PartyPlayer *players = view->party->players;
    for (int board = 0; board < view->party->count; board++) {
        int at = board;
        for (; at > 0 && is_ahead(&players[board], &players[boards[at - 1]]); at--) {
            boards[at] = boards[at - 1];
        }
        boards[at] = board;
    }
}

int party_view_neighbour(const PartyView *view, int step) {
    assert(step == 1 || step == -1);
    int count = view->party->count;
    for (int distance = 1; distance < count; distance++) {
        int board = (view->shown + step * distance + count) % count;
        if (party_is_in(view->party, board)) {
            return board;
        }
    }
    return view->shown;
}
