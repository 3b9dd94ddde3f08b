#include "client/board/party/animation.h"

#define ATTACK_SECONDS 0.7f
#define LEADERS_STAY 5.0f

static void start(PartyAnimation *animation, const PartyView *view) {
    animation->started = true;
    for (int board = 0; board < view->party->count; board++) {
        animation->miniatures[board] =
            (MiniatureAnimation){.rows_sent = view->party->players[board].rows_sent,
                                 .is_out = !party_is_in(view->party, board)};
    }
}

static void follow_attacks(PartyAnimation *animation, const PartyView *view, int board) {
    const PartyPlayer *player = &view->party->players[board];
    MiniatureAnimation *miniature = &animation->miniatures[board];
    if (player->rows_sent != miniature->rows_sent && player->target != NO_BOARD) {
        animation->attacks[animation->attacks_made++ % MAX_ATTACKS] =
            (Attack){{0, ATTACK_SECONDS}, board, player->target};
    }
    miniature->rows_sent = player->rows_sent;
}

static void follow_knockout(PartyAnimation *animation, const PartyView *view, int board,
                            PartyCues *cues) {
    const PartyPlayer *player = &view->party->players[board];
    MiniatureAnimation *miniature = &animation->miniatures[board];
    if (miniature->is_out || party_is_in(view->party, board)) {
        return;
    }
    miniature->is_out = true;
    miniature->knockout = (Lifetime){0, player->out_at != 0 ? 1.2f : 0}; // or the round is over
    animation->count_fell = (Lifetime){0, 0.4f};
    if (board == view->own) {
        animation->own_place = (Lifetime){0, 4};
    } else if (view->own != NO_BOARD && player->out_by == view->own) {
        animation->own_knockout = (Lifetime){0, 2.2f};
        animation->victim = board;
        cues->own_knockout = true;
    } else {
        cues->rival_out |= player->out_at != 0;
    }
}

static void pass_time(PartyAnimation *animation, float seconds) {
    for (Attack *attack = animation->attacks; attack < animation->attacks + MAX_ATTACKS; attack++) {
        bool flew = is_alive(attack->life);
        life_pass(&attack->life, seconds);
        if (flew && !is_alive(attack->life)) {
            animation->miniatures[attack->to].hit = (Lifetime){0, 0.45f};
        }
    }
    for (int board = 0; board < PARTY_BOARDS; board++) {
        life_pass(&animation->miniatures[board].hit, seconds);
        life_pass(&animation->miniatures[board].knockout, seconds);
    }
    life_pass(&animation->leaders_stay, seconds);
    life_pass(&animation->count_fell, seconds);
    life_pass(&animation->own_place, seconds);
    life_pass(&animation->own_knockout, seconds);
}

static void choose_leaders(PartyAnimation *animation, const PartyView *view) {
    int ranked[PARTY_BOARDS];
    party_view_rank(view, ranked);
    for (int i = 0; i < MAX_LEADERS; i++) {
        animation->leaders[i] = i < view->party->count ? ranked[i] : NO_BOARD;
    }
    animation->leaders_stay = (Lifetime){0, LEADERS_STAY};
}

PartyCues party_animate(PartyAnimation *animation, const PartyView *view, float seconds) {
    assert(view->shown >= 0 && view->shown < view->party->count);
    if (!animation->started) {
        start(animation, view);
    }
    pass_time(animation, seconds);
    PartyCues cues = {0};
    for (int board = 0; board < view->party->count; board++) {
        follow_attacks(animation, view, board);
        follow_knockout(animation, view, board, &cues);
    }
    if (!is_alive(animation->leaders_stay)) {
        choose_leaders(animation, view);
    }
    if (animation->shown != view->shown) {
        animation->shown = view->shown;
        board_reset(&animation->board);
    }
    if (view->view) {
        board_update(&animation->board, view->view, seconds);
    }
    return cues;
}
