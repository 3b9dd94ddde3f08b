// The sounds, heard by rendering them to samples.
#include <SDL.h>

#include "client/gfx/geometry.h"
#include "client/sound/tunes.h"
#include "common/game/extras.h"
#include "tests/support/testing.h"

enum {
    HEARD_FRAMES = SYNTH_RATE / 4,
};

typedef struct Listener {
    Synth synth;
    Tunes tunes;
    View view;
    float samples[HEARD_FRAMES][2];
} Listener;

static int start(void **state) {
    Listener *listener = test_calloc(1, sizeof *listener);
    listener->synth.volume = 1;
    view_set_seat(&listener->view, 0);
    listener->view.tick_rate = TICK_RATE;
    listener->view.scene.field = (Field){16, 24, FIXED(40), FIXED(20)};
    *state = listener;
    return 0;
}

static int stop(void **state) {
    test_free(*state);
    return 0;
}

// Records the start of one cue's sound, with nothing ringing on from before.
static void hear(Listener *listener, CueKind kind, int code, Fixed x) {
    SDL_zeroa(listener->synth.voices);
    listener->view.cues[0] = (Cue){kind, {x, 0}, 0, code};
    listener->view.cue_count = 1;
    tunes_play_view(&listener->tunes, &listener->synth, &listener->view);
    synth_render(&listener->synth, listener->samples[0], HEARD_FRAMES);
}

static float peak(const Listener *listener, int channel) {
    float highest = 0;
    for (int i = 0; i < HEARD_FRAMES; i++) {
        highest = fmaxf(highest, fabsf(listener->samples[i][channel]));
    }
    return highest;
}

// Upward zero crossings, once the hiss and the overtones have died away.
static int pitch(const Listener *listener) {
    int crossings = 0;
    for (int i = HEARD_FRAMES / 2; i < HEARD_FRAMES; i++) {
        crossings += listener->samples[i - 1][0] < 0 && listener->samples[i][0] >= 0;
    }
    return crossings;
}

static void pitch_climbs_through_a_combo_and_a_return_resets_it(void **state) {
    Listener *listener = *state;
    int pitches[10];
    for (int i = 0; i < 10; i++) {
        hear(listener, CUE_BRICK_BROKEN, 'd', 0);
        pitches[i] = pitch(listener);
        assert_true(i == 0 || pitches[i] > pitches[i - 1]);
    }
    hear(listener, CUE_RETURN, 0, 0);
    hear(listener, CUE_BRICK_BROKEN, 'd', 0);
    assert_int_equal(pitch(listener), pitches[0]);
}

static void every_cue_sounds_from_its_own_side(void **state) {
    Listener *listener = *state;
    for (CueKind kind = CUE_BOUNCE; kind < CUE_COUNT; kind++) {
        hear(listener, kind, PHASE_PLAY, FIXED(600));
        assert_true(peak(listener, 0) > 0.02f);
        assert_true(peak(listener, 1) > peak(listener, 0));
    }
}

static void a_mistime_sounds_lower_and_softer_than_a_smash(void **state) {
    Listener *listener = *state;
    hear(listener, CUE_SMASH, 0, 0);
    int smash_pitch = pitch(listener);
    float smash_peak = peak(listener, 0);
    hear(listener, CUE_MISTIME, SWING_EARLY, 0);
    assert_true(pitch(listener) < smash_pitch && peak(listener, 0) < smash_peak);
}

static void another_player_s_mistime_is_silent(void **state) {
    Listener *listener = *state;
    view_set_seat(&listener->view, 1);
    hear(listener, CUE_MISTIME, SWING_EARLY, 0);
    assert_true(peak(listener, 0) == 0);
}

static void a_bad_extra_sounds_lower_than_a_good_one(void **state) {
    Listener *listener = *state;
    hear(listener, CUE_CATCH, EXTRA_WIDER, 0);
    int good = pitch(listener);
    hear(listener, CUE_CATCH, EXTRA_NARROWER, 0);
    assert_in_range(pitch(listener), 1, good / 2);
}

static void a_pile_of_notes_never_clips_and_no_volume_is_silent(void **state) {
    Listener *listener = *state;
    for (int i = 0; i < 3 * SYNTH_VOICES; i++) {
        synth_play(&listener->synth, (SynthNote){TIMBRE_PURE, 60, 0, 1, 0, 1}, 0);
    }
    synth_render(&listener->synth, listener->samples[0], HEARD_FRAMES);
    assert_true(peak(listener, 0) > 0.9f && peak(listener, 0) <= 1);
    listener->synth.volume = 0;
    synth_render(&listener->synth, listener->samples[0], HEARD_FRAMES);
    assert_true(peak(listener, 0) == 0);
}

static void with_no_audio_device_it_runs_silent(void **state) {
    Listener *listener = *state;
    SDL_setenv("SDL_AUDIODRIVER", "missing", true);
    Sound *sound = sound_create();
    assert_non_null(sound);
    assert_int_equal(SDL_WasInit(SDL_INIT_AUDIO), 0);
    listener->view.cue_count = 1;
    sound_set_volume(sound, 0.5f);
    sound_play_view(sound, &listener->view);
    sound_play_ui(sound, UI_SOUND_CONFIRM);
    sound_destroy(sound);
    SDL_Quit();
}

#define LISTEN(test) cmocka_unit_test_setup_teardown(test, start, stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        LISTEN(pitch_climbs_through_a_combo_and_a_return_resets_it),
        LISTEN(every_cue_sounds_from_its_own_side),
        LISTEN(a_mistime_sounds_lower_and_softer_than_a_smash),
        LISTEN(another_player_s_mistime_is_silent),
        LISTEN(a_bad_extra_sounds_lower_than_a_good_one),
        LISTEN(a_pile_of_notes_never_clips_and_no_volume_is_silent),
        LISTEN(with_no_audio_device_it_runs_silent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
