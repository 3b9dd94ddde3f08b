// Any text as an address, a key, a key file or a paddle rule: what parses must print as text that
// parses alike. The same text is also a browser's scores.json.
#include "common/base/macros.h"
#include "common/physics/paddle_rule.h"
#include "protocol/transport/invite.h"
#include "tests/fuzz/script.h"
#include "tests/fuzz/solo_scores.h"

#include <string.h>

#define KEY "QUQPACMJGCTVI5ELPXOLIPXXLIG36OQNEY4BV5HLUSUY5KU3JZVA"

void write_seeds(void) {
    static const char *const seeds[] = {
        "example.org",
        " 192.0.2.1:19760\r\n",
        "[2001:db8::1%eth0]:9",
        "edge, min_speed=4, max_speed = 9.5, lean=0.25",
        "Classic,turn=0.5,gain=1e0",
        "::ffff:192.0.2.1",
        ("“breakout://host:5/abc234#" KEY "====”"),
        ("\xef\xbb\xbf breakout-secret-key 1 " KEY "\n"),
        SOLO_SCORES_SEED,
    };
    for (size_t i = 0; i < COUNT_OF(seeds); i++) {
        seed_add(seeds[i], strlen(seeds[i]));
        seed_save();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = calloc(size + 1, 1);
    REQUIRE(text != NULL);
    memcpy(text, bytes, size);

    Invite invite;
    if (invite_parse(text, &invite) == NULL) {
        char first[INVITE_TEXT_SIZE];
        char second[INVITE_TEXT_SIZE];
        invite_format(&invite, first);
        REQUIRE(invite_parse(first, &invite) == NULL);
        invite_format(&invite, second);
        REQUIRE(strcmp(first, second) == 0);
        invite_format_link(&invite, first);
        REQUIRE(invite_parse(first, &invite) == NULL);
    }
    PaddleRule rule = paddle_rule_default();
    char words[PADDLE_RULE_TEXT_SIZE];
    if (paddle_rule_parse(text, &rule, words, sizeof words)) {
        PaddleRule again = rule;
        paddle_rule_format(&rule, words, sizeof words);
        REQUIRE(paddle_rule_is_valid(&rule) && paddle_rule_parse(words, &again, NULL, 0));
        REQUIRE(memcmp(&rule, &again, sizeof rule) == 0);
    }
    KeyPair keys;
    key_parse(text, &keys.public_key);
    key_file_parse((const char *)bytes, size, &keys);
    room_code_parse(text, invite.room);
    if (text[0] == '{') { // it is far slower than the rest
        solo_scores_check(text);
    }
    free(text);
    return 0;
}
