#include "client/screens/editor/set_file.h"

#include "common/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// FNV-1a. It has only to notice a change, and nobody gains by forging it.
static uint64_t digest_of(const void *bytes, size_t size) {
    uint64_t digest = 14695981039346656037U;
    for (size_t i = 0; i < size; i++) {
        digest = (digest ^ ((const uint8_t *)bytes)[i]) * 1099511628211U;
    }
    return digest;
}

bool set_file_create(SetFile *file, Mode mode, char error[LEVEL_ERROR_SIZE]) {
    *file = (SetFile){.document = document_create()};
    text_copy(file->name, sizeof file->name, mode == MODE_DUEL ? "N_" UNTITLED_SET : UNTITLED_SET);
    snprintf(error, LEVEL_ERROR_SIZE, "out of memory");
    return file->document != NULL;
}

bool set_file_read(SetFile *file, const char *name, FileSpan text, char error[LEVEL_ERROR_SIZE]) {
    *file = (SetFile){.document = document_read(text.start, text.size, error)};
    text_copy(file->name, sizeof file->name, name);
    return file->document != NULL;
}

static void take_path(SetFile *file, const char *path) {
    if (path != file->path) {
        SDL_strlcpy(file->path, path, sizeof file->path);
    }
    level_file_set_name(path, file->name);
}

bool set_file_open(SetFile *file, const char *path, char error[LEVEL_ERROR_SIZE]) {
    *file = (SetFile){0};
    FileContents contents = {0};
    PlatformError fault = platform_load(path, MAX_LEVEL_FILE_SIZE, &contents);
    if (fault == PLATFORM_TOO_LARGE) {
        snprintf(error, LEVEL_ERROR_SIZE, "a level file holds at most %d MiB",
                 MAX_LEVEL_FILE_SIZE >> 20);
    } else if (fault && fault != PLATFORM_NOT_FOUND) {
        snprintf(error, LEVEL_ERROR_SIZE, "%s", platform_error_text(fault));
    } else if (contents.size == 0) {
        set_file_create(file, MODE_COOP, error);
    } else {
        file->document = document_salvage(contents.bytes, contents.size, &file->faults);
        memcpy(error, file->faults.first, LEVEL_ERROR_SIZE);
    }
    take_path(file, path);
    file->digest =
        file->faults.count > 0 ? FAULTY_DIGEST : digest_of(contents.bytes, contents.size);
    free(contents.bytes);
    return file->document != NULL;
}

void set_file_close(SetFile *file) {
    document_destroy(file->document);
    file->document = NULL;
}

Mode set_file_mode(const SetFile *file) {
    return level_file_mode(file->name);
}

bool set_file_is_modified(const SetFile *file) {
    return document_revision(file->document) != file->saved_revision;
}

bool set_file_would_overwrite(const SetFile *file, const char *path) {
    if (strcmp(path, file->path) != 0) {
        return platform_exists(path);
    }
    FileContents contents = {0};
    PlatformError error = platform_load(path, MAX_LEVEL_FILE_SIZE, &contents);
    bool differs = error || digest_of(contents.bytes, contents.size) != file->digest;
    free(contents.bytes);
    return differs && error != PLATFORM_NOT_FOUND;
}

// Returns NULL, or a phrase that names the fault.
static const char *write_file(App *app, const char *path, const char *text, size_t size) {
    if (!text) {
        return platform_error_text(PLATFORM_NO_MEMORY);
    }
    if (size > MAX_LEVEL_FILE_SIZE) {
        return "it is larger than a level file may be";
    }
    if (app->services->files) {
        return app->services->files->replace(path, text, size);
    }
    PlatformError error = platform_save(path, text, size);
    return error ? platform_error_text(error) : NULL;
}

bool set_file_save(App *app, SetFile *file, const char *path) {
    size_t size;
    char *text = document_write(file->document, &size);
    const char *fault = write_file(app, path, text, size);
    if (fault) {
        char shown[MAX_DRAWN_TEXT];
        text_copy(shown, sizeof shown, path);
        ui_toast(app->ui, TONE_BAD, "Could not save, and nothing is lost: %s (%s)", fault, shown);
    } else {
        take_path(file, path);
        file->digest = digest_of(text, size);
        file->saved_revision = document_revision(file->document);
    }
    free(text);
    return !fault;
}

void set_file_download(App *app, const SetFile *file) {
    size_t size;
    char *text = document_write(file->document, &size);
    if (text) {
        app->services->download_bytes(file->name, text, size);
    } else {
        ui_toast(app->ui, TONE_BAD, "There is not enough memory.");
    }
    free(text);
}
