// Keys, addresses and invites as people type, paste and save them.
#include "common/base/address.h"
#include "common/base/macros.h"
#include "protocol/transport/invite.h"
#include "tests/support/testing.h"

#include <stdio.h>
#include <string.h>

// The fixture holds Alice's secret from RFC 7748, and this is her public key.
#define KEY "QUQPACMJGCTVI5ELPXOLIPXXLIG36OQNEY4BV5HLUSUY5KU3JZVA"
#define LOWER_KEY "quqpacmjgctvi5elpxolipxxlig36oqney4bv5hlusuy5ku3jzva"
#define BOM "\xef\xbb\xbf"
#define NO_BREAK_SPACE "\xc2\xa0"
#define ZERO_WIDTH_SPACE "\xe2\x80\x8b"

static void assert_fault(const char *input, const char *fault, const char *expected) {
    if (fault == NULL || strstr(fault, expected) == NULL) {
        fail_msg("\"%s\" gave \"%s\", not \"%s\"", input, fault ? fault : "no fault", expected);
    }
}

static void every_way_of_writing_an_address_gives_the_same_invite(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"example.org", "breakout://example.org:19760/"},
        {"  Example.ORG.\r\n", "breakout://example.org:19760/"},
        {BOM NO_BREAK_SPACE "example.org" ZERO_WIDTH_SPACE, "breakout://example.org:19760/"},
        {"example.org.:7", "breakout://example.org:7/"},
        {"my_server : 65535", "breakout://my_server:65535/"},
        {"192.0.2.1:80", "breakout://192.0.2.1:80/"},
        {"::1", "breakout://[::1]:19760/"},
        {"[::1]", "breakout://[::1]:19760/"},
        {"[2001:0DB8:0::1]:9", "breakout://[2001:db8::1]:9/"},
        {"[::ffff:192.0.2.1]:9", "breakout://192.0.2.1:9/"},
        {"breakout://host/", "breakout://host:19760/"},
        {"host:5/abc234", "breakout://host:5/ABC234"},
        {"host/ab2 34c/", "breakout://host:19760/AB234C"},
        {"host/a0c8", "breakout://host:19760/AOCB"},
        {"host#" KEY, "breakout://host:19760/#" KEY},
        {"BREAKOUT://HOST:5/ABC234#" KEY "====", "breakout://host:5/ABC234#" KEY},
        {"<breakout://[::1]:5/abc234#" LOWER_KEY ">.", "breakout://[::1]:5/ABC234#" KEY},
        {"“breakout://host:5/ABC234#\n  " KEY "”", "breakout://host:5/ABC234#" KEY},
        {"127。0。0。1", "breakout://127.0.0.1:19760/"},
        {"１２７．０．０．１：８０／ａｂｃ２３４", "breakout://127.0.0.1:80/ABC234"},
        {"地址：127。0。0。1。快来", "breakout://127.0.0.1:19760/"},
        {"192. 168. 1. 5", "breakout://192.168.1.5:19760/"},
        {"IP:10.0.0.1:7", "breakout://10.0.0.1:7/"},
        {"Hi. Example.org at 20:30, e.g. with v1.2", "breakout://example.org:19760/"},
        {"try den:7 now", "breakout://den:7/"},
        {"my\\_server:7", "breakout://my_server:7/"},
        {"[2001:db8::]", "breakout://[2001:db8::]:19760/"},
        {"HTTP://Host:80", "http://host/"},
        {"[example.org/ABC…](https://example.org/ABC234#" KEY ")",
         "https://example.org/ABC234#" KEY},
        {"http://host:5/ABC234?from=chat&id=7#" KEY, "http://host:5/ABC234#" KEY},
        {"https://mail.example/?url=http%3A%2F%2Fhost%3A5%2FABC234%23" KEY "&data=05",
         "http://host:5/ABC234#" KEY},
        {"> http://exam\n> ple.org:5/ABC234#" KEY, "http://example.org:5/ABC234#" KEY},
        {"> host:5/ABC234#QUQPACMJGCTVI5ELPXOL\r\n> IPXXLIG36OQNEY4BV5HLUSUY5KU3JZVA ok",
         "breakout://host:5/ABC234#" KEY},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int form = 0; form < 2; form++) {
            Invite invite;
            char text[INVITE_TEXT_SIZE];
            const char *fault = invite_parse(cases[i][form], &invite);
            if (fault != NULL) {
                fail_msg("\"%s\": %s", cases[i][form], fault);
            }
            invite_format(&invite, text);
            assert_string_equal(text, cases[i][1]);
        }
    }
}

static void what_surrounds_an_address_changes_nothing(void **state) {
    (void)state;
    static const char *const addresses[] = {
        "breakout://10.0.0.1:5/ABC234#" KEY,
        "https://example.org/ABC234#" KEY,
        "http://[2001:db8::1]:5/ABC234",
        "[::1]:5",
        "example.org",
        "10.0.0.1:5/ABC234",
        "breakout://host:5/",
    };
    static const char *const around[][2] = {
        {"**", "**"},
        {"", "?"},
        {"Join me: ", ""},
        {"<", ">"},
        {"_", "_"},
        {"||", "||"},
        {"[play here](", ")"},
        {"<", "|play>"},
        {"[", "]"},
        {"```\n", "\n```"},
        {"«", "»"},
        {"「", "」"},
        {"来玩", "吧！"},
        {"🎮", "🎉"},
        {"Привет, ", " давай"},
        {"", " thanks"},
        {"<a href=\"", "\">play</a>"},
        {"&lt;", "&gt;"},
        {"[20:31] Ann: ", "... #fun"},
        {"Come!\n", "\nsee you"},
        {"", ": come now"},
    };
    for (size_t i = 0; i < COUNT_OF(addresses); i++) {
        Invite invite;
        char clean[INVITE_TEXT_SIZE];
        assert_null(invite_parse(addresses[i], &invite));
        invite_format(&invite, clean);
        for (size_t j = 0; j < COUNT_OF(around); j++) {
            char text[INVITE_TEXT_SIZE];
            snprintf(text, sizeof text, "%s%s%s", around[j][0], addresses[i], around[j][1]);
            const char *fault = invite_parse(text, &invite);
            if (fault != NULL) {
                fail_msg("\"%s\": %s", text, fault);
            }
            invite_format(&invite, text);
            assert_string_equal(text, clean);
        }
    }
}

static void a_link_gives_a_port_for_each_carrier(void **state) {
    (void)state;
    static const struct {
        const char *text, *server, *link;
        int udp, web;
    } cases[] = {
        {"host/AB", "host:19760", "http://host:19760/AB", DEFAULT_PORT, DEFAULT_PORT},
        {"http://host:5/AB", "host:5", "http://host:5/AB", 5, 5},
        {"http://host/AB", "http://host", "http://host/AB", DEFAULT_PORT, 80},
        {"https://host:443", "https://host", "https://host/", DEFAULT_PORT, 443},
        {"https://[::1]:5", "https://[::1]:5", "https://[::1]:5/", 5, 5},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Invite invite;
        char text[INVITE_TEXT_SIZE];
        assert_null(invite_parse(cases[i].text, &invite));
        assert_int_equal(invite.port, cases[i].udp);
        assert_int_equal(invite_web_port(&invite), cases[i].web);
        invite_format_server(&invite, text);
        assert_string_equal(text, cases[i].server);
        invite_format_link(&invite, text);
        assert_string_equal(text, cases[i].link);
    }
}

static void a_bad_address_is_refused_by_its_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {" \t", "empty"},
        {":80", "no host"},
        {"breakout:///ROOM", "no host"},
        {"host:", "port"},
        {"host:0", "port"},
        {"host:65536", "port"},
        {"host:-1", "port"},
        {"host:99999999999999999999", "port"},
        {"10.0.0.1 80", "host:port"},
        {"example.org 19760", "host:port"},
        {"my server", "space"},
        {"10.0.1", "four numbers"},
        {"010.0.0.1", "four numbers"},
        {"256.0.0.1", "four numbers"},
        {"a..b", "stray dot"},
        {"a..:1", "stray dot"},
        {"http://host-:80", "must end"},
        {"me@host", "host name"},
        {"bücher.example", "a to z"},
        {"[::1", "closing ]"},
        {"[::1]80", ":port"},
        {"[host]:80", "IPv6"},
        {"host:1:2", "IPv6"},
        {"fe80::1%eth0", "%zone"},
        {"ftp://host", "breakout://"},
        {"10.0.0.1 or 10.0.0.12", "two different"},
        {"http://host/ABC234 http://host/ABC235", "two different"},
        {"breakout://host:5 (or example.org)", "two different"},
        {"see example.org: breakout://host/ROOM#ABC", "cut short"},
        {"例え.jp", "no word"},
        {"host/ROOM!X", "room code"},
        {"host/ABCDEFGHIJKLM", "too long"},
        {"host/ROOM/MORE", "follow the room"},
        {"host/ROOM#", "cut short"},
        {"host/ROOM#ABC", "cut short"},
        {"host#" KEY "A", "too long"},
        {"host#AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAB", "mistyped"},
        {"host#9AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA", "mistyped"},
    };
    Invite invite;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_fault(cases[i][0], invite_parse(cases[i][0], &invite), cases[i][1]);
    }
    char long_text[5000] = "";
    memset(long_text, 'a', HOST_SIZE - 1);
    assert_null(invite_parse(long_text, &invite));
    memset(long_text, 'a', HOST_SIZE);
    assert_fault("a long name", invite_parse(long_text, &invite), "253");
    memset(long_text, 'a', sizeof long_text - 1);
    assert_fault("a long text", invite_parse(long_text, &invite), "too long");
}

static void the_first_key_file_format_still_loads_however_it_was_saved(void **state) {
    (void)state;
    char stored[KEY_FILE_SIZE] = "";
    FILE *file = fopen(FIXTURES "/example-v1.key", "r");
    assert_non_null(file);
    size_t size = fread(stored, 1, sizeof stored - 1, file);
    fclose(file);

    KeyPair keys;
    char text[2 * KEY_FILE_SIZE];
    assert_null(key_file_parse(stored, size, &keys));
    key_format(&keys.public_key, text);
    assert_string_equal(text, KEY);
    key_file_format(&keys, text);
    assert_string_equal(text, stored);

    KeyPair edited;
    snprintf(text, sizeof text, BOM " %.*s \r\n\r\n", (int)size - 1, stored);
    assert_null(key_file_parse(text, strlen(text), &edited));
    assert_true(key_equal(&edited.public_key, &keys.public_key));

    static const char *const bad[][2] = {
        {"", "not a key file"},
        {KEY, "not a key file"},
        {"breakout-secret-key 2 " KEY, "newer"},
        {"breakout-secret-key " KEY, "version"},
        {"breakout-secret-key 1 ABC", "cut short"},
    };
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_fault(bad[i][0], key_file_parse(bad[i][0], strlen(bad[i][0]), &keys), bad[i][1]);
    }
}

static void made_room_codes_read_back_and_differ(void **state) {
    (void)state;
    Entropy entropy = entropy_make((uint8_t[SEED_SIZE]){1});
    char last[ROOM_CODE_SIZE] = "";
    for (int i = 0; i < 100; i++) {
        char code[ROOM_CODE_SIZE];
        room_code_generate(&entropy, code);
        assert_int_equal(strlen(code), ROOM_CODE_LENGTH);
        assert_string_not_equal(code, last);
        assert_null(room_code_parse(code, last));
        assert_string_equal(code, last);
    }
}

static bool same_group(const char *a, const char *b) {
    NetAddress first;
    NetAddress second;
    assert_true(address_from_ip(a, 1, &first) && address_from_ip(b, 2, &second));
    return address_same_group(&first, &second);
}

static void limits_count_an_ipv4_address_or_an_ipv6_network(void **state) {
    (void)state;
    assert_true(same_group("192.0.2.1", "::ffff:192.0.2.1"));
    assert_false(same_group("192.0.2.1", "192.0.2.2"));
    assert_true(same_group("2001:db8::1", "2001:db8::ffff:0:0:2"));
    assert_false(same_group("2001:db8::1", "2001:db8:0:1::1"));
    assert_false(same_group("::1", "0.0.0.1"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_writing_an_address_gives_the_same_invite),
        cmocka_unit_test(what_surrounds_an_address_changes_nothing),
        cmocka_unit_test(a_link_gives_a_port_for_each_carrier),
        cmocka_unit_test(a_bad_address_is_refused_by_its_cause),
        cmocka_unit_test(the_first_key_file_format_still_loads_however_it_was_saved),
        cmocka_unit_test(made_room_codes_read_back_and_differ),
        cmocka_unit_test(limits_count_an_ipv4_address_or_an_ipv6_network),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
