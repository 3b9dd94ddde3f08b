#include "server/service/histogram.h"

// 16,667 is one tick.
const Micros HISTOGRAM_UPPER_BOUNDS[HISTOGRAM_BOUNDS] = {100,  250,  500,   1000,  2000,
                                                         4000, 8000, 16667, 50000, 250000};

void histogram_add(Histogram *histogram, Micros span) {
    histogram->count++;
    histogram->sum += span;
    for (int i = 0; i < HISTOGRAM_BOUNDS; i++) {
        if (span <= HISTOGRAM_UPPER_BOUNDS[i]) {
            histogram->buckets[i]++;
            return;
        }
    }
}
