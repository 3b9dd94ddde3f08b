// The head of an HTTP request or reply: its first line and its fields, up to the blank line.
#pragma once

#include <http_parser.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MAX_HTTP_HEAD = 8192,
    MAX_HTTP_FIELDS = 64,
};

typedef enum HttpHeadState {
    HTTP_HEAD_PARTIAL,
    HTTP_HEAD_WHOLE,
    HTTP_HEAD_MALFORMED,
    HTTP_HEAD_TOO_LARGE,
} HttpHeadState;

// Offsets into HttpHead.text.
typedef struct HttpSpan {
    uint16_t start, end;
} HttpSpan;

typedef struct HttpHead {
    HttpHeadState state;
    http_parser parser; // has the method or the status code
    bool keep_alive, has_body;
    HttpSpan target;
    struct {
        HttpSpan name, value;
    } fields[MAX_HTTP_FIELDS];
    int field_count;
    size_t size;
    char text[MAX_HTTP_HEAD + 1];
} HttpHead;

void http_head_init(HttpHead *head, enum http_parser_type type);
// Reads more of a partial head. Returns how many of the bytes belong to it.
size_t http_head_feed(HttpHead *head, const uint8_t *bytes, size_t size);

// The rest is for a whole head.

// What a request asks for, such as "/scores?set=voyage".
const char *http_head_target(const HttpHead *head);
// The value of the last field of that name, or "".
const char *http_head_field(const HttpHead *head, const char *name);
// Whether a field's comma-separated list has `item`, in any letter case, and not with "q=0".
bool http_head_lists(const HttpHead *head, const char *name, const char *item);
