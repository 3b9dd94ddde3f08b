#include "server/service/proxies.h"

#include "common/base/address.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SEPARATORS ", \t\r\n"

enum {
    IPV4_BITS = 32,
    IPV6_BITS = 128,
};

// An IPv6 address may stand in brackets, and either kind may have a port, which is ignored.
static bool read_ip(const char *text, size_t length, uint16_t port, NetAddress *address) {
    char copy[ADDRESS_TEXT_SIZE];
    if (length >= sizeof copy) {
        return false;
    }
    snprintf(copy, sizeof copy, "%.*s", (int)length, text);
    char *ip = copy + (copy[0] == '[');
    char *end = ip + strcspn(ip, strchr(ip, ':') == strrchr(ip, ':') ? ":" : "]");
    bool has_valid_end = end[strspn(end, "]:0123456789")] == '\0';
    *end = '\0';
    return has_valid_end && address_from_ip(ip, port, address);
}

const char *proxies_parse(const char *text, Proxies *proxies) {
    proxies->count = 0;
    for (text += strspn(text, SEPARATORS); *text; text += strspn(text, SEPARATORS)) {
        _Static_assert(MAX_PROXIES == 32, "the refusal names the limit");
        if (proxies->count == MAX_PROXIES) {
            return "it takes at most 32 addresses or networks";
        }
        NetAddress *address = &proxies->networks[proxies->count].address;
        size_t length = strcspn(text, "/" SEPARATORS);
        if (!read_ip(text, length, 0, address)) {
            return "give numeric addresses or networks, as in 127.0.0.1,10.0.0.0/8";
        }
        long most = address_is_ipv4(address) ? IPV4_BITS : IPV6_BITS;
        char *end = (char *)text + length;
        long bits = *end == '/' ? strtol(end + 1, &end, 10) : most;
        if (bits < 1 || bits > most || strcspn(end, SEPARATORS) > 0) {
            return "a network's length is from 1 to 32 bits, or to 128 for IPv6";
        }
        proxies->networks[proxies->count++].prefix_bits = (int)(IPV6_BITS - most + bits);
        text = end;
    }
    return NULL;
}

bool proxies_include(const Proxies *proxies, const NetAddress *address) {
    for (int i = 0; i < proxies->count; i++) {
        const uint8_t *network = proxies->networks[i].address.ip;
        int bytes = proxies->networks[i].prefix_bits / 8;
        int bits = proxies->networks[i].prefix_bits % 8;
        if (memcmp(network, address->ip, bytes) == 0 &&
            (bits == 0 || (network[bytes] ^ address->ip[bytes]) >> (8 - bits) == 0)) {
            return true;
        }
    }
    return false;
}

// Each proxy appends the address that it saw, so the list is true only from its end back to the
// first address that is no proxy.
NetAddress proxies_find_client(const Proxies *proxies, const NetAddress *peer,
                               const char *forwarded_for) {
    NetAddress client = *peer;
    const char *start = forwarded_for + strlen(forwarded_for);
    while (proxies_include(proxies, &client)) {
        const char *end = start;
        while (end > forwarded_for && strchr(SEPARATORS, end[-1])) {
            end--;
        }
        start = end;
        while (start > forwarded_for && !strchr(SEPARATORS, start[-1])) {
            start--;
        }
        NetAddress earlier;
        if (!read_ip(start, end - start, peer->port, &earlier)) {
            break;
        }
        client = earlier;
    }
    return client;
}
