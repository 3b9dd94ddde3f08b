// A report in Prometheus's text format.
#pragma once

#include "server/dedicated/report.h"

enum {
    METRICS_TEXT_SIZE = 16384,
};

// False if the text did not fit.
bool metrics_format(const Report *report, char text[METRICS_TEXT_SIZE]);
