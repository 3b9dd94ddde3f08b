// Writes and reads plain structs as msgpack by following a table of their members, so that a
// message's two directions cannot drift apart and no field can skip its range check.
#pragma once

#include "protocol/codec/pack.h"

typedef enum SchemaKind {
    SCHEMA_END,
    SCHEMA_INT,    // int32_t; a value out of range is an error
    SCHEMA_CODE,   // int32_t; a value from a later release reads as 0
    SCHEMA_BOOL,   // bool
    SCHEMA_TEXT,   // char[size]; cleaned and cut to fit
    SCHEMA_BYTES,  // exactly `size` bytes
    SCHEMA_DATA,   // up to `size` bytes, with their number in an int32_t at `count_offset`
    SCHEMA_RECORD, // a struct, as an array of its members
    SCHEMA_ARRAY,  // `highest` elements of `size` bytes each
    SCHEMA_LIST,   // the same, with the number in use held in an int32_t at `count_offset`
} SchemaKind;

// One member of a struct. A table of them ends with a row of zeros.
typedef struct Schema {
    SchemaKind kind;
    int32_t lowest, highest;
    size_t offset, size, count_offset;
    const struct Schema *inner; // a record's table, or the one row for the elements of an array
} Schema;

#define SCHEMA_MEMBER(Type, member) (((Type *)0)->member)
#define SCHEMA_PLACE(Type, member)                                                                 \
    .offset = offsetof(Type, member), .size = sizeof SCHEMA_MEMBER(Type, member)
#define SCHEMA_ELEMENTS(Type, member)                                                              \
    .offset = offsetof(Type, member), .size = sizeof SCHEMA_MEMBER(Type, member)[0],               \
    .highest = sizeof SCHEMA_MEMBER(Type, member) / sizeof SCHEMA_MEMBER(Type, member)[0]

// clang-format off
#define INT_FIELD(Type, member, low, high) {SCHEMA_INT, low, high, SCHEMA_PLACE(Type, member)}
#define COUNT_FIELD(Type, member) INT_FIELD(Type, member, 0, INT32_MAX)
#define CODE_FIELD(Type, member, count) {SCHEMA_CODE, 0, (count) - 1, SCHEMA_PLACE(Type, member)}
#define BOOL_FIELD(Type, member) {SCHEMA_BOOL, SCHEMA_PLACE(Type, member)}
#define TEXT_FIELD(Type, member) {SCHEMA_TEXT, SCHEMA_PLACE(Type, member)}
#define BYTES_FIELD(Type, member) {SCHEMA_BYTES, SCHEMA_PLACE(Type, member)}
#define DATA_FIELD(Type, member, count) \
    {SCHEMA_DATA, SCHEMA_PLACE(Type, member), .count_offset = offsetof(Type, count)}
#define RECORD_FIELD(Type, member, table) \
    {SCHEMA_RECORD, SCHEMA_PLACE(Type, member), .inner = (table)}
#define ARRAY_FIELD(Type, member, element) \
    {SCHEMA_ARRAY, SCHEMA_ELEMENTS(Type, member), .inner = (element)}
#define LIST_FIELD(Type, member, count, table) \
    {SCHEMA_LIST, SCHEMA_ELEMENTS(Type, member), .count_offset = offsetof(Type, count), \
     .inner = &(const Schema){SCHEMA_RECORD, .inner = (table)}}
#define END_OF_FIELDS {.kind = SCHEMA_END}
// clang-format on

size_t schema_length(const Schema *table);

// These handle the members alone, without an array around them.
void schema_write(Writer *writer, const Schema *table, const void *record);
// `record` starts as zeros. Fields missing from the end stay so, which is how later releases read
// today's messages; elements past an array's capacity are skipped.
void schema_read(Reader *reader, const Schema *table, void *record);
