// Writing and reading msgpack in fixed memory. Errors are sticky, so a caller writes or reads a
// whole message and checks once.
#pragma once

#include <msgpack.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Writer {
    uint8_t *bytes;
    size_t capacity, size;
    bool overflowed;
} Writer;

Writer writer_make(uint8_t *bytes, size_t capacity);
void write_array(Writer *writer, size_t count);
void write_int(Writer *writer, int64_t value);
void write_bool(Writer *writer, bool value);
void write_nil(Writer *writer);
void write_text(Writer *writer, const char *text);
void write_bytes(Writer *writer, const void *bytes, size_t size);

// Turns bytes into arrays to read. What it returns lives until its next use, and points into the
// bytes given.
typedef struct Unpacker {
    msgpack_zone zone;
    bool failed;
} Unpacker;

// A cursor over one array. After any failure, reads return zero or the lowest value allowed.
// Elements left unread are ignored, which is how later releases add fields.
typedef struct Reader {
    const msgpack_object *next;
    uint32_t left;
    bool *failed; // shared with the arrays around and inside it
} Reader;

bool unpacker_init(Unpacker *unpacker);
void unpacker_destroy(Unpacker *unpacker);

// Reads the array at `*offset` and moves past it. False if it is cut off, malformed or no array.
bool unpack_array(Unpacker *unpacker, const uint8_t *bytes, size_t size, size_t *offset,
                  Reader *reader);

bool reader_ok(const Reader *reader);
void reader_fail(const Reader *reader);
void read_skip(Reader *reader);
// Moves past the next element if it is nil.
bool read_nil(Reader *reader);
bool read_bool(Reader *reader);
int64_t read_int(Reader *reader, int64_t lowest, int64_t highest);
Reader read_array(Reader *reader);
// The bytes of a str or a bin, not terminated and not checked for UTF-8.
const uint8_t *read_bytes(Reader *reader, size_t *size);
