#include "client/core/party.h"
#include "client/screens/party/screens.h"

bool party_view_of(const App *app, PartyView *view) {
    const Client *client = session_client(app->session);
    const PartyState *state = client_party(client);
    if (!state || state->party.count == 0) {
        return false;
    }
    *view = (PartyView){.party = &state->party, .own = state->own, .shown = state->watched};
    if (view->shown == NO_BOARD) {
        view->shown = SDL_max(state->own, 0);
    } else {
        view->view = client_view(client);
    }
    for (int board = 0; board < state->party.count; board++) {
        const Entrant *entrant = &state->entrants[board];
        view->boards[board] =
            (PartyEntry){entrant->name, entrant->id == 0, state->summaries[board]};
    }
    return true;
}
