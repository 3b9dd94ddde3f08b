// What is on the screen, as JSON. A canvas shows nothing to a program that drives the page.
#pragma once

#include "client/app/app.h"

// Places are in CSS pixels from the canvas's corner. Free the result with cJSON_free.
char *describe_app(const App *app);
