#include "protocol/codec/schema.h"

#include "common/base/text.h"

#include <string.h>

size_t schema_length(const Schema *table) {
    size_t length = 0;
    while (table[length].kind != SCHEMA_END) {
        length++;
    }
    return length;
}

static void write_field(Writer *writer, const Schema *field, const char *record);

static void write_elements(Writer *writer, const Schema *field, const char *record, int32_t count) {
    write_array(writer, count);
    for (int32_t i = 0; i < count; i++) {
        write_field(writer, field->inner, record + field->offset + i * field->size);
    }
}

static void write_field(Writer *writer, const Schema *field, const char *record) {
    const void *value = record + field->offset;
    switch (field->kind) {
    case SCHEMA_INT:
    case SCHEMA_CODE:
        write_int(writer, *(const int32_t *)value);
        break;
    case SCHEMA_BOOL:
        write_bool(writer, *(const bool *)value);
        break;
    case SCHEMA_TEXT:
        write_text(writer, value);
        break;
    case SCHEMA_BYTES:
        write_bytes(writer, value, field->size);
        break;
    case SCHEMA_DATA:
        write_bytes(writer, value, (size_t) * (const int32_t *)(record + field->count_offset));
        break;
    case SCHEMA_RECORD:
        write_array(writer, schema_length(field->inner));
        schema_write(writer, field->inner, value);
        break;
    case SCHEMA_ARRAY:
        write_elements(writer, field, record, field->highest);
        break;
    case SCHEMA_LIST:
        write_elements(writer, field, record, *(const int32_t *)(record + field->count_offset));
        break;
    case SCHEMA_END:
        break;
    }
}

void schema_write(Writer *writer, const Schema *table, const void *record) {
    for (const Schema *field = table; field->kind != SCHEMA_END; field++) {
        write_field(writer, field, record);
    }
}

static void read_field(Reader *reader, const Schema *field, char *record);

// An absent array reads as an empty one, so that what it should hold is still checked.
static Reader read_array_if_present(Reader *reader) {
    return reader->left > 0 ? read_array(reader) : *reader;
}

static int32_t read_elements(Reader *reader, const Schema *field, char *record) {
    Reader elements = read_array_if_present(reader);
    int32_t count = 0;
    for (; elements.left > 0 && count < field->highest; count++) {
        read_field(&elements, field->inner, record + field->offset + count * field->size);
    }
    return count;
}

static void read_scalar(Reader *reader, const Schema *field, char *record) {
    void *value = record + field->offset;
    if (field->kind == SCHEMA_INT) {
        *(int32_t *)value = (int32_t)read_int(reader, field->lowest, field->highest);
    } else if (field->kind == SCHEMA_CODE) {
        int32_t code = (int32_t)read_int(reader, 0, INT32_MAX);
        *(int32_t *)value = code <= field->highest ? code : 0;
    } else if (field->kind == SCHEMA_BOOL) {
        *(bool *)value = read_bool(reader);
    } else {
        size_t size;
        const uint8_t *bytes = read_bytes(reader, &size);
        if (field->kind == SCHEMA_TEXT) {
            text_clean(value, field->size, bytes, size);
        } else if (field->kind == SCHEMA_DATA && size <= field->size) {
            memcpy(value, bytes, size);
            *(int32_t *)(record + field->count_offset) = (int32_t)size;
        } else if (size == field->size) {
            memcpy(value, bytes, size);
        } else {
            reader_fail(reader);
        }
    }
}

static void read_field(Reader *reader, const Schema *field, char *record) {
    if (field->kind == SCHEMA_RECORD) {
        Reader members = read_array_if_present(reader);
        schema_read(&members, field->inner, record + field->offset);
    } else if (field->kind == SCHEMA_ARRAY) {
        read_elements(reader, field, record);
    } else if (field->kind == SCHEMA_LIST) {
        *(int32_t *)(record + field->count_offset) = read_elements(reader, field, record);
    } else if (reader->left > 0) {
        read_scalar(reader, field, record);
    } else if (field->lowest > 0) {
        reader_fail(reader);
    }
}

void schema_read(Reader *reader, const Schema *table, void *record) {
    for (const Schema *field = table; field->kind != SCHEMA_END; field++) {
        read_field(reader, field, record);
    }
}
