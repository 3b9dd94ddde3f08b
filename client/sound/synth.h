// A small synthesiser: notes in, stereo samples out. It knows nothing of devices or threads.
#pragma once

#include <stdint.h>

enum {
    SYNTH_RATE = 48000,
    SYNTH_VOICES = 32,
};

typedef enum Timbre {
    TIMBRE_PURE,
    TIMBRE_BELL,
    TIMBRE_REED,
    TIMBRE_NOISE, // its pitch sets how bright it is
} Timbre;

typedef struct SynthNote {
    Timbre timbre;
    float pitch;         // a MIDI key: 69 is 440 Hz, and 12 more is an octave up
    float bend;          // in keys, over the note's length
    float length, delay; // in seconds
    float gain;
} SynthNote;

typedef struct Voice {
    SynthNote note;
    float pan;
    int32_t age, length; // in samples; the age is negative during the delay
    float phase, step, glide;
    float noise;
} Voice;

// All zeros is a silent synthesiser with its volume down.
typedef struct Synth {
    float volume;
    uint32_t random;
    Voice voices[SYNTH_VOICES];
} Synth;

// `pan` runs from -1 on the left to 1. With no voice free, the one nearest its end gives way.
void synth_play(Synth *synth, SynthNote note, float pan);
// Writes `frames` pairs of left and right samples, each within -1..1.
void synth_render(Synth *synth, float *samples, int frames);
