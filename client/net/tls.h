// The client's end of TLS, with the server's certificate checked against the system's authorities.
// The owner moves the bytes.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Tls Tls;

typedef struct TlsConfig {
    const char *host;
    void (*transmit)(void *context, const uint8_t *bytes, size_t size);
    void (*established)(void *context); // tls_write is allowed from now on
    bool (*receive)(void *context, const uint8_t *bytes, size_t size); // false stops tls_feed
    void *context;
} TlsConfig;

// Begins the handshake. NULL if memory is short.
Tls *tls_create(const TlsConfig *config);
// Accepts NULL.
void tls_destroy(Tls *tls);

// False once the connection has ended.
bool tls_feed(Tls *tls, const uint8_t *bytes, size_t size);
void tls_write(Tls *tls, const uint8_t *bytes, size_t size);

// NULL, or why the certificate was refused, such as "has expired".
const char *tls_certificate_fault(const Tls *tls);
