// Datagrams on Linux. libuv only says when the socket is readable, since its own UDP calls can
// neither choose where a reply leaves from nor batch small datagrams in small buffers.
#define _GNU_SOURCE
#include "common/os/udp_system.h"

#if defined(__linux__)

#include "common/os/socket_address.h"
#include "common/platform/platform.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

enum {
    BATCH = 32,
    SMALL_BATCH = 2, // for a player's socket, where setting up more would cost more than it saves
    MAX_BATCHES_PER_DRAIN = 32, // so that a flood cannot keep the loop from its timers
    CONTROL_BYTES = CMSG_SPACE(sizeof(struct in6_pktinfo)) + CMSG_SPACE(sizeof(struct in_pktinfo)),
};

// Everything that one message header points to.
typedef struct Slot {
    struct iovec data;
    alignas(struct cmsghdr) char control[CONTROL_BYTES];
    SocketAddress peer;
    uint8_t bytes[MAX_DATAGRAM + 1];
} Slot;

struct Outbox {
    struct mmsghdr headers[BATCH];
    Slot slots[BATCH];
    int count;
};

static struct msghdr slot_header(Slot *slot, size_t size) {
    slot->data = (struct iovec){slot->bytes, size};
    return (struct msghdr){.msg_name = &slot->peer,
                           .msg_namelen = sizeof slot->peer,
                           .msg_iov = &slot->data,
                           .msg_iovlen = 1,
                           .msg_control = slot->control,
                           .msg_controllen = sizeof slot->control};
}

// For IPv4 the kernel names the address to answer from, which for a broadcast is not the one that
// it was sent to. That answer wins on a dual-stack socket, which is told both.
static void read_local_ip(struct msghdr *header, uint8_t ip[16]) {
    for (struct cmsghdr *it = CMSG_FIRSTHDR(header); it; it = CMSG_NXTHDR(header, it)) {
        if (it->cmsg_level == IPPROTO_IP && it->cmsg_type == IP_PKTINFO) {
            const struct in_pktinfo *info = (const void *)CMSG_DATA(it);
            SocketAddress local = {.v4 = {.sin_family = AF_INET, .sin_addr = info->ipi_spec_dst}};
            NetAddress mapped = socket_address_read(&local.any);
            memcpy(ip, mapped.ip, sizeof mapped.ip);
            return;
        }
        if (it->cmsg_level == IPPROTO_IPV6 && it->cmsg_type == IPV6_PKTINFO) {
            const struct in6_pktinfo *info = (const void *)CMSG_DATA(it);
            memcpy(ip, &info->ipi6_addr, sizeof info->ipi6_addr);
        }
    }
}

static void set_control(struct msghdr *header, int level, int type, const void *data, size_t size) {
    struct cmsghdr *control = header->msg_control;
    memset(control, 0, CMSG_SPACE(size));
    *control = (struct cmsghdr){.cmsg_len = CMSG_LEN(size), .cmsg_level = level, .cmsg_type = type};
    memcpy(CMSG_DATA(control), data, size);
    header->msg_controllen = CMSG_SPACE(size);
}

static void write_local_ip(struct msghdr *header, const Route *route) {
    static const uint8_t unknown[sizeof route->local_ip];
    if (memcmp(route->local_ip, unknown, sizeof unknown) == 0) {
        header->msg_controllen = 0;
    } else if (socket_address_family(&route->remote) == AF_INET) {
        struct in_pktinfo info = {0};
        memcpy(&info.ipi_spec_dst, route->local_ip + IPV4_OFFSET, sizeof info.ipi_spec_dst);
        set_control(header, IPPROTO_IP, IP_PKTINFO, &info, sizeof info);
    } else {
        struct in6_pktinfo info = {0};
        memcpy(&info.ipi6_addr, route->local_ip, sizeof info.ipi6_addr);
        set_control(header, IPPROTO_IPV6, IPV6_PKTINFO, &info, sizeof info);
    }
}

// Returns how many datagrams there were.
static int receive_batch(Udp *udp, int size) {
    struct mmsghdr headers[BATCH];
    Slot slots[BATCH];
    for (int i = 0; i < size; i++) {
        headers[i].msg_hdr = slot_header(&slots[i], sizeof slots[i].bytes);
    }
    int count = recvmmsg(udp->descriptor, headers, size, 0, NULL);
    Micros now = platform_now();
    for (int i = 0; i < count && !udp->closing; i++) {
        Route route = {.remote = socket_address_read(&slots[i].peer.any)};
        read_local_ip(&headers[i].msg_hdr, route.local_ip);
        udp_deliver(udp, now, &route, slots[i].bytes, headers[i].msg_len);
    }
    return count;
}

void udp_drain(Udp *udp) {
    int size = udp->config.serving ? BATCH : SMALL_BATCH;
    for (int i = 0; i < MAX_BATCHES_PER_DRAIN && !udp->closing; i++) {
        if (receive_batch(udp, size) < size) {
            return;
        }
    }
}

static void on_readable(uv_poll_t *poll, int status, int events) {
    (void)events;
    Udp *udp = poll->data;
    if (status < 0) {
        udp_set_waking(udp, true); // libuv stops polling after an error, which reading clears
    }
    udp_drain(udp);
    if (udp->config.after_receive && !udp->closing) {
        udp->config.after_receive(udp->config.context);
    }
}

void udp_set_waking(Udp *udp, bool waking) {
    bool is_waking = uv_is_active((uv_handle_t *)&udp->poll);
    if (waking && !is_waking) {
        uv_poll_start(&udp->poll, UV_READABLE, on_readable);
    } else if (!waking && is_waking) {
        uv_poll_stop(&udp->poll);
    }
}

int udp_system_start(Udp *udp) {
    uv_fileno((uv_handle_t *)&udp->socket, &udp->descriptor);
    if (udp->config.serving) {
        const int on = 1;
        setsockopt(udp->descriptor, IPPROTO_IP, IP_PKTINFO, &on, sizeof on);
        if (udp->family == AF_INET6) {
            setsockopt(udp->descriptor, IPPROTO_IPV6, IPV6_RECVPKTINFO, &on, sizeof on);
        }
        udp->outbox = calloc(1, sizeof *udp->outbox);
        if (!udp->outbox) {
            return UV_ENOMEM;
        }
    }
    int error = uv_poll_init_socket(udp->socket.loop, &udp->poll, udp->descriptor);
    if (error) {
        return error;
    }
    udp->poll.data = udp;
    udp->open_handles++;
    udp_set_waking(udp, true);
    return 0;
}

static void send_batch(Udp *udp, struct mmsghdr *headers, int count) {
    for (int next = 0; next < count;) {
        int sent = sendmmsg(udp->descriptor, headers + next, count - next, 0);
        if (sent <= 0) {
            udp->stats.unsent++;
            next++;
        }
        for (; sent > 0; sent--) {
            udp->stats.packets_out++;
            udp->stats.bytes_out += headers[next++].msg_len;
        }
    }
}

static bool fill_slot(const Udp *udp, struct msghdr *header, Slot *slot, const Route *route,
                      const uint8_t *bytes, size_t size) {
    *header = slot_header(slot, size);
    header->msg_namelen = socket_address_write(&route->remote, udp->family, &slot->peer);
    if (header->msg_namelen == 0 || size > MAX_DATAGRAM) {
        return false;
    }
    memcpy(slot->bytes, bytes, size);
    write_local_ip(header, route);
    return true;
}

void udp_send(Udp *udp, const Route *route, const uint8_t *bytes, size_t size) {
    Outbox *outbox = udp->outbox;
    struct mmsghdr lone_header;
    Slot lone_slot;
    struct mmsghdr *header = outbox ? &outbox->headers[outbox->count] : &lone_header;
    Slot *slot = outbox ? &outbox->slots[outbox->count] : &lone_slot;
    if (udp->closing || !fill_slot(udp, &header->msg_hdr, slot, route, bytes, size)) {
        udp->stats.unsent++;
    } else if (!outbox) {
        send_batch(udp, header, 1);
    } else if (++outbox->count == BATCH) {
        udp_flush(udp);
    }
}

void udp_flush(Udp *udp) {
    if (udp->outbox) {
        send_batch(udp, udp->outbox->headers, udp->outbox->count);
        udp->outbox->count = 0;
    }
}

#endif
