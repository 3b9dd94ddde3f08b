#include "server/lobby/departures.h"

void departures_add(Departures *departures, const Identity *identity, const NetAddress *address) {
    Departure *row = &departures->rows[departures->count++ % REMEMBERED_DEPARTURES];
    *row = (Departure){.identity = *identity, .address = *address};
    row->identity.has_left = true;
}

void departures_note_return(Departures *departures, const PublicKey *key) {
    for (int i = 0; i < REMEMBERED_DEPARTURES; i++) {
        departures->rows[i].came_back |= key_equal(&departures->rows[i].identity.key, key);
    }
}

const Departure *departures_at(const Departures *departures, unsigned age) {
    if (age >= departures->count || age >= REMEMBERED_DEPARTURES) {
        return NULL;
    }
    return &departures->rows[(departures->count - 1 - age) % REMEMBERED_DEPARTURES];
}

const Departure *departures_find(const Departures *departures, int32_t id) {
    const Departure *row = departures_at(departures, 0);
    for (unsigned age = 1; row && row->identity.id != id; age++) {
        row = departures_at(departures, age);
    }
    return row;
}
