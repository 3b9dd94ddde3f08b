// Sound effects, synthesised as they play. With no audio device every call does nothing.
#pragma once

#include "client/view/view.h"

typedef enum UiSound {
    UI_SOUND_MOVE, // the focus moved, or a value changed
    UI_SOUND_CONFIRM,
    UI_SOUND_BACK,
    UI_SOUND_ERROR,
    UI_SOUND_MESSAGE, // a chat line, or someone joined
    UI_SOUND_RIVAL_OUT,
    UI_SOUND_KNOCKOUT, // by the player
    UI_SOUND_FANFARE,
    UI_SOUND_COUNT,
} UiSound;

typedef struct Sound Sound;

// Starts SDL's audio by itself. Only a lack of memory gives NULL.
Sound *sound_create(void);
void sound_destroy(Sound *sound);

// From 0 to 1.
void sound_set_volume(Sound *sound, float volume);

void sound_play_ui(Sound *sound, UiSound which);
// Plays the view's cues and the countdown. Call it once for each new view.
void sound_play_view(Sound *sound, const View *view);
