// The services of a desktop system, on libuv: UDP, hosting, searching and SQLite.
#pragma once

#include "client/app/services.h"

// NULL if the system is out of memory or of file handles.
Services *desktop_create(void);
void desktop_destroy(Services *services);

// Sleeps for about `timeout`, or until a datagram has been given to the client.
void desktop_wait(Services *services, Micros timeout);
