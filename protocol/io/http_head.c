#include "protocol/io/http_head.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

// The parser may report one piece of text in several calls.
static int extend(const HttpHead *head, HttpSpan *span, const char *at, size_t size) {
    if (span->end == 0) {
        span->start = (uint16_t)(at - head->text);
    }
    span->end = (uint16_t)(at + size - head->text);
    return 0;
}

static int on_target(http_parser *parser, const char *at, size_t size) {
    HttpHead *head = parser->data;
    return extend(head, &head->target, at, size);
}

static int on_name(http_parser *parser, const char *at, size_t size) {
    HttpHead *head = parser->data;
    if (head->field_count == 0 || head->text + head->fields[head->field_count - 1].name.end != at) {
        if (head->field_count == MAX_HTTP_FIELDS) {
            head->state = HTTP_HEAD_TOO_LARGE;
            return -1;
        }
        head->field_count++;
    }
    return extend(head, &head->fields[head->field_count - 1].name, at, size);
}

static int on_value(http_parser *parser, const char *at, size_t size) {
    HttpHead *head = parser->data;
    return size == 0 ? 0 : extend(head, &head->fields[head->field_count - 1].value, at, size);
}

static int on_whole(http_parser *parser) {
    HttpHead *head = parser->data;
    head->state = HTTP_HEAD_WHOLE;
    head->keep_alive = http_should_keep_alive(parser);
    head->has_body = (parser->flags & F_CHUNKED) ||
                     ((parser->flags & F_CONTENTLENGTH) && parser->content_length > 0);
    return 2; // makes the parser stop here
}

void http_head_init(HttpHead *head, enum http_parser_type type) {
    memset(head, 0, offsetof(HttpHead, text));
    http_parser_init(&head->parser, type);
}

static void terminate(HttpHead *head, HttpSpan *span) {
    if (span->end == 0) {
        span->start = span->end = (uint16_t)head->size;
    }
    while (span->end > span->start && strchr(" \t", head->text[span->end - 1])) {
        span->end--;
    }
    head->text[span->end] = '\0';
}

size_t http_head_feed(HttpHead *head, const uint8_t *bytes, size_t size) {
    static const http_parser_settings settings = {.on_url = on_target,
                                                  .on_header_field = on_name,
                                                  .on_header_value = on_value,
                                                  .on_headers_complete = on_whole};
    assert(head->state == HTTP_HEAD_PARTIAL && size > 0);
    size = size < MAX_HTTP_HEAD - head->size ? size : MAX_HTTP_HEAD - head->size;
    memcpy(head->text + head->size, bytes, size);
    head->parser.data = head;
    size_t used = http_parser_execute(&head->parser, &settings, head->text + head->size, size);
    head->size += used;
    if (head->parser.http_errno != HPE_OK && head->state != HTTP_HEAD_TOO_LARGE) {
        head->state = HTTP_HEAD_MALFORMED;
    } else if (head->state == HTTP_HEAD_WHOLE) {
        terminate(head, &head->target);
        for (int i = 0; i < head->field_count; i++) {
            terminate(head, &head->fields[i].name);
            terminate(head, &head->fields[i].value);
        }
    } else if (head->size == MAX_HTTP_HEAD) {
        head->state = HTTP_HEAD_TOO_LARGE;
    }
    return used;
}

const char *http_head_target(const HttpHead *head) {
    assert(head->state == HTTP_HEAD_WHOLE);
    return head->text + head->target.start;
}

const char *http_head_field(const HttpHead *head, const char *name) {
    assert(head->state == HTTP_HEAD_WHOLE);
    for (int i = head->field_count - 1; i >= 0; i--) {
        if (strcasecmp(head->text + head->fields[i].name.start, name) == 0) {
            return head->text + head->fields[i].value.start;
        }
    }
    return "";
}

bool http_head_lists(const HttpHead *head, const char *name, const char *item) {
    for (const char *at = http_head_field(head, name); *at; at += strcspn(at, ",")) {
        at += strspn(at, ", \t");
        size_t length = strcspn(at, ",; \t");
        if (length == strlen(item) && strncasecmp(at, item, length) == 0) {
            const char *weight = at + length + strspn(at + length, "; \t");
            return strncasecmp(weight, "q=", 2) != 0 || strtod(weight + 2, NULL) > 0;
        }
    }
    return false;
}
