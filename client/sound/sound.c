#include "client/sound/sound.h"

#include <SDL.h>

#include "client/gfx/geometry.h"
#include "client/sound/tunes.h"

enum {
    BUFFER_FRAMES = 512
}; // about 11 ms

struct Sound {
    bool started;             // SDL's audio, which can start and then open no device
    SDL_AudioDeviceID device; // 0 if there is none, and SDL ignores a lock on that
    Synth synth;              // shared with the device's thread, under its lock
    Tunes tunes;
};

static void SDLCALL fill_buffer(void *synth, Uint8 *buffer, int size) {
    synth_render(synth, (float *)buffer, size / (int)(2 * sizeof(float)));
}

Sound *sound_create(void) {
    Sound *sound = SDL_calloc(1, sizeof *sound);
    if (!sound) {
        return NULL;
    }
    sound->synth.volume = 1;
    sound->started = SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
    SDL_AudioSpec wanted = {.freq = SYNTH_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = BUFFER_FRAMES,
                            .callback = fill_buffer,
                            .userdata = &sound->synth};
    sound->device = sound->started ? SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0) : 0;
    SDL_PauseAudioDevice(sound->device, 0);
    return sound;
}

void sound_destroy(Sound *sound) {
    if (sound && sound->started) {
        SDL_CloseAudioDevice(sound->device);
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
    }
    SDL_free(sound);
}

void sound_set_volume(Sound *sound, float volume) {
    SDL_LockAudioDevice(sound->device);
    sound->synth.volume = clampf(volume, 0, 1);
    SDL_UnlockAudioDevice(sound->device);
}

void sound_play_ui(Sound *sound, UiSound which) {
    SDL_LockAudioDevice(sound->device);
    tunes_play_ui(&sound->synth, which);
    SDL_UnlockAudioDevice(sound->device);
}

void sound_play_view(Sound *sound, const View *view) {
    SDL_LockAudioDevice(sound->device);
    tunes_play_view(&sound->tunes, &sound->synth, view);
    SDL_UnlockAudioDevice(sound->device);
}
