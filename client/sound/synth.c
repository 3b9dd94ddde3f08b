#include "client/sound/synth.h"

#include <string.h>

#include "client/gfx/geometry.h"

enum {
    ATTACK_SAMPLES = SYNTH_RATE / 500
}; // a note that starts at full strength clicks

static int32_t samples_left(const Voice *voice) {
    return voice->length - voice->age;
}

void synth_play(Synth *synth, SynthNote note, float pan) {
    Voice *voice = synth->voices;
    for (int i = 1; i < SYNTH_VOICES; i++) {
        if (samples_left(&synth->voices[i]) < samples_left(voice)) {
            voice = &synth->voices[i];
        }
    }
    float length = fmaxf(note.length * SYNTH_RATE, 1);
    *voice = (Voice){
        .note = note,
        .pan = clampf(pan, -1, 1),
        .age = -(int32_t)(note.delay * SYNTH_RATE),
        .length = (int32_t)length,
        .step = 440 * exp2f((note.pitch - 69) / 12) / SYNTH_RATE,
        .glide = exp2f(note.bend / 12 / length),
    };
}

// Overtones die away faster than the note itself, as they do in anything struck.
static float waveform(Synth *synth, Voice *voice, float strength) {
    float angle = voice->phase * TAU;
    switch (voice->note.timbre) {
    case TIMBRE_BELL:
        return sinf(angle + 1.3f * strength * strength * sinf(3 * angle));
    case TIMBRE_REED:
        return 0.8f * sinf(angle + (0.8f + 1.6f * strength) * sinf(angle));
    case TIMBRE_NOISE:
        synth->random = synth->random * 1664525u + 1013904223u;
        voice->noise = mixf(voice->noise, (float)(synth->random >> 16) / 32768 - 1,
                            fminf(voice->step * TAU, 1));
        return 2 * voice->noise;
    default:
        return sinf(angle);
    }
}

static void mix_voice(Synth *synth, Voice *voice, float *samples, int frames) {
    float left = voice->note.gain * sqrtf((1 - voice->pan) / 2);
    float right = voice->note.gain * sqrtf((1 + voice->pan) / 2);
    for (int i = 0; i < frames && samples_left(voice) > 0; i++, voice->age++) {
        if (voice->age < 0) {
            continue;
        }
        float remaining = (float)samples_left(voice) / (float)voice->length;
        float strength = remaining * remaining * remaining;
        float sample = waveform(synth, voice, strength) * strength *
                       fminf((float)voice->age / ATTACK_SAMPLES, 1);
        samples[2 * i] += sample * left;
        samples[2 * i + 1] += sample * right;
        voice->phase += voice->step;
        voice->phase -= floorf(voice->phase);
        voice->step *= voice->glide;
    }
}

void synth_render(Synth *synth, float *samples, int frames) {
    memset(samples, 0, 2 * sizeof *samples * frames);
    for (int i = 0; i < SYNTH_VOICES; i++) {
        mix_voice(synth, &synth->voices[i], samples, frames);
    }
    // A pile of notes is squeezed rather than clipped. Loudness is heard on a curve, so the
    // volume is squared.
    for (int i = 0; i < 2 * frames; i++) {
        samples[i] *= synth->volume * synth->volume / sqrtf(1 + samples[i] * samples[i]);
    }
}
