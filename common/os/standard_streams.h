// Standard input, output and error of a program that was started with one of them closed.
#pragma once

#include <stdbool.h>

// Call first in main. It opens the null device for each closed stream. Otherwise the next file or
// socket would take the stream's number, and receive what is printed. False if that fails.
bool standard_streams_open(void);
