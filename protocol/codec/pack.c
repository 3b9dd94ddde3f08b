#include "protocol/codec/pack.h"

#include <string.h>

// One object per byte is the most that a message can need, so a datagram never outgrows this.
enum {
    ZONE_SIZE = 32 * 1024
};

Writer writer_make(uint8_t *bytes, size_t capacity) {
    return (Writer){.bytes = bytes, .capacity = capacity};
}

static int append(void *context, const char *bytes, size_t size) {
    Writer *writer = context;
    if (writer->overflowed || size > writer->capacity - writer->size) {
        writer->overflowed = true;
        return -1;
    }
    if (size > 0) {
        memcpy(writer->bytes + writer->size, bytes, size);
    }
    writer->size += size;
    return 0;
}

#define PACKER(writer) (&(msgpack_packer){.data = (writer), .callback = append})

void write_array(Writer *writer, size_t count) {
    msgpack_pack_array(PACKER(writer), count);
}

void write_int(Writer *writer, int64_t value) {
    msgpack_pack_int64(PACKER(writer), value);
}

void write_bool(Writer *writer, bool value) {
    (value ? msgpack_pack_true : msgpack_pack_false)(PACKER(writer));
}

void write_nil(Writer *writer) {
    msgpack_pack_nil(PACKER(writer));
}

void write_text(Writer *writer, const char *text) {
    size_t size = strlen(text);
    msgpack_pack_str(PACKER(writer), size);
    append(writer, text, size);
}

void write_bytes(Writer *writer, const void *bytes, size_t size) {
    msgpack_pack_bin(PACKER(writer), size);
    append(writer, bytes, size);
}

bool unpacker_init(Unpacker *unpacker) {
    unpacker->failed = false;
    return msgpack_zone_init(&unpacker->zone, ZONE_SIZE);
}

void unpacker_destroy(Unpacker *unpacker) {
    msgpack_zone_destroy(&unpacker->zone);
}

// How an element that starts with 0xc0..0xdf goes on: a length of `length_size` bytes, then
// `fixed` bytes. The length counts further bytes, or `children` elements for each unit.
typedef struct Shape {
    uint8_t length_size, fixed, children;
} Shape;

static const Shape SHAPES[32] = {
    {0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0},             // nil, unused, false, true
    {1, 0, 0}, {2, 0, 0}, {4, 0, 0},                        // bin
    {1, 1, 0}, {2, 1, 0}, {4, 1, 0},                        // ext
    {0, 4, 0}, {0, 8, 0},                                   // float
    {0, 1, 0}, {0, 2, 0}, {0, 4, 0}, {0, 8, 0},             // uint
    {0, 1, 0}, {0, 2, 0}, {0, 4, 0}, {0, 8, 0},             // int
    {0, 2, 0}, {0, 3, 0}, {0, 5, 0}, {0, 9, 0}, {0, 17, 0}, // fixext
    {1, 0, 0}, {2, 0, 0}, {4, 0, 0},                        // str
    {2, 0, 1}, {4, 0, 1}, {2, 0, 2}, {4, 0, 2},             // array, map
};

// msgpack-c allocates whatever a header claims, so five bytes could reserve gigabytes. Every
// element takes at least a byte, so refuse as soon as more elements are claimed than bytes are
// left.
static bool claims_fit(const uint8_t *bytes, size_t size) {
    uint64_t at = 0;
    for (uint64_t claimed = 1; claimed > 0; claimed--) {
        if (at + claimed > size) {
            return false;
        }
        uint8_t first = bytes[at++];
        if (first < 0x80 || first >= 0xe0) {
            continue;
        }
        if (first < 0xa0) {
            claimed += (uint64_t)(first & 0x0f) * (first < 0x90 ? 2 : 1);
        } else if (first < 0xc0) {
            at += first & 0x1f;
        } else {
            Shape shape = SHAPES[first - 0xc0];
            uint64_t length = 0;
            for (int i = 0; i < shape.length_size; i++, at++) {
                length = length << 8 | (at < size ? bytes[at] : 0);
            }
            claimed += length * shape.children;
            at += shape.fixed + (shape.children ? 0 : length);
        }
    }
    return at <= size;
}

bool unpack_array(Unpacker *unpacker, const uint8_t *bytes, size_t size, size_t *offset,
                  Reader *reader) {
    if (*offset >= size || !claims_fit(bytes + *offset, size - *offset)) {
        return false;
    }
    msgpack_zone_clear(&unpacker->zone);
    msgpack_object root;
    msgpack_unpack_return result =
        msgpack_unpack((const char *)bytes, size, offset, &unpacker->zone, &root);
    if (result <= MSGPACK_UNPACK_CONTINUE || root.type != MSGPACK_OBJECT_ARRAY) {
        return false;
    }
    unpacker->failed = false;
    *reader = (Reader){root.via.array.ptr, root.via.array.size, &unpacker->failed};
    return true;
}

bool reader_ok(const Reader *reader) {
    return !*reader->failed;
}

void reader_fail(const Reader *reader) {
    *reader->failed = true;
}

// The next element, or a nil once reading has failed. It always uses one up, so loops end.
static const msgpack_object *take(Reader *reader) {
    static const msgpack_object NOTHING = {.type = MSGPACK_OBJECT_NIL};
    if (reader->left == 0) {
        reader_fail(reader);
        return &NOTHING;
    }
    reader->left--;
    const msgpack_object *element = reader->next++;
    return reader_ok(reader) ? element : &NOTHING;
}

void read_skip(Reader *reader) {
    take(reader);
}

bool read_nil(Reader *reader) {
    bool is_nil = reader->left > 0 && reader->next->type == MSGPACK_OBJECT_NIL;
    if (is_nil) {
        take(reader);
    }
    return is_nil;
}

bool read_bool(Reader *reader) {
    const msgpack_object *element = take(reader);
    if (element->type != MSGPACK_OBJECT_BOOLEAN) {
        reader_fail(reader);
        return false;
    }
    return element->via.boolean;
}

int64_t read_int(Reader *reader, int64_t lowest, int64_t highest) {
    const msgpack_object *element = take(reader);
    bool is_int = element->type == MSGPACK_OBJECT_NEGATIVE_INTEGER ||
                  (element->type == MSGPACK_OBJECT_POSITIVE_INTEGER && element->via.i64 >= 0);
    if (!is_int || element->via.i64 < lowest || element->via.i64 > highest) {
        reader_fail(reader);
        return lowest;
    }
    return element->via.i64;
}

Reader read_array(Reader *reader) {
    const msgpack_object *element = take(reader);
    if (element->type != MSGPACK_OBJECT_ARRAY) {
        reader_fail(reader);
        return (Reader){.failed = reader->failed};
    }
    return (Reader){element->via.array.ptr, element->via.array.size, reader->failed};
}

const uint8_t *read_bytes(Reader *reader, size_t *size) {
    const msgpack_object *element = take(reader);
    if (element->type == MSGPACK_OBJECT_STR) {
        *size = element->via.str.size;
        return (const uint8_t *)element->via.str.ptr;
    }
    if (element->type == MSGPACK_OBJECT_BIN) {
        *size = element->via.bin.size;
        return (const uint8_t *)element->via.bin.ptr;
    }
    reader_fail(reader);
    *size = 0;
    return (const uint8_t *)"";
}
