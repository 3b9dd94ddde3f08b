// A client whose rules are not the server's cannot predict, so under lag it shows hits that miss.
#include "client/core/client_internal.h"

#include "common/base/address.h"

#include <stdio.h>

void other_rules_warn(Client *client) {
    ClientState *state = &client->state;
    if (client->warned_of_rules) {
        return;
    }
    client->warned_of_rules = true;
    if (state->welcome.capabilities & CAPABILITY_WEB) {
        char address[ADDRESS_TEXT_SIZE];
        address_format(&connection_status(client->connection)->address, address);
        snprintf(state->web_link, sizeof state->web_link, "http://%s/", address);
    }
    Notice notice = {.kind = NOTICE_OTHER_RULES};
    snprintf(notice.text, sizeof notice.text,
             "This server has another version of the rules, so a hit on your screen may miss. %s%s",
             state->web_link[0] ? "Play in a browser instead: "
                                : "Use the same version of the game as the server.",
             state->web_link);
    client_add_notice(client, CLIENT_EVENT_NOTICE, &notice);
}
