#include "client/net/tls.h"

#include "common/os/certificates.h"

#include <mbedtls/ssl.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

struct Tls {
    TlsConfig config;
    mbedtls_ssl_context ssl;
    bool is_established, is_refused;
    const uint8_t *input;
    size_t input_size;
};

// Reading the authorities takes tens of milliseconds, so every connection shares them.
static mbedtls_x509_crt authorities;
static mbedtls_ssl_config shared;

static int fill_random(void *context, uint8_t *bytes, size_t size) {
    (void)context;
    randombytes_buf(bytes, size);
    return 0;
}

static void add_authorities(void *context, const uint8_t *bytes, size_t size) {
    mbedtls_x509_crt_parse(context, bytes, size);
}

static void configure(void) {
    mbedtls_x509_crt_init(&authorities);
    certificates_load(add_authorities, &authorities);
    mbedtls_ssl_config_init(&shared);
    mbedtls_ssl_config_defaults(&shared, MBEDTLS_SSL_IS_CLIENT, MBEDTLS_SSL_TRANSPORT_STREAM,
                                MBEDTLS_SSL_PRESET_DEFAULT);
    mbedtls_ssl_conf_min_version(&shared, MBEDTLS_SSL_MAJOR_VERSION_3, MBEDTLS_SSL_MINOR_VERSION_3);
    mbedtls_ssl_conf_authmode(&shared, MBEDTLS_SSL_VERIFY_REQUIRED);
    mbedtls_ssl_conf_ca_chain(&shared, &authorities, NULL);
    mbedtls_ssl_conf_rng(&shared, fill_random, NULL);
}

static int put_output(void *context, const uint8_t *bytes, size_t size) {
    const Tls *tls = context;
    tls->config.transmit(tls->config.context, bytes, size);
    return (int)size;
}

static int take_input(void *context, uint8_t *bytes, size_t capacity) {
    Tls *tls = context;
    size_t size = capacity < tls->input_size ? capacity : tls->input_size;
    if (size == 0) {
        return MBEDTLS_ERR_SSL_WANT_READ;
    }
    memcpy(bytes, tls->input, size);
    tls->input += size;
    tls->input_size -= size;
    return (int)size;
}

Tls *tls_create(const TlsConfig *config) {
    static uv_once_t once = UV_ONCE_INIT;
    uv_once(&once, configure);
    Tls *tls = calloc(1, sizeof *tls);
    if (!tls) {
        return NULL;
    }
    tls->config = *config;
    mbedtls_ssl_init(&tls->ssl);
    if (mbedtls_ssl_setup(&tls->ssl, &shared) != 0 ||
        mbedtls_ssl_set_hostname(&tls->ssl, config->host) != 0) {
        tls_destroy(tls);
        return NULL;
    }
    mbedtls_ssl_set_bio(&tls->ssl, tls, put_output, take_input, NULL);
    mbedtls_ssl_handshake(&tls->ssl);
    return tls;
}

void tls_destroy(Tls *tls) {
    if (tls) {
        mbedtls_ssl_free(&tls->ssl);
        free(tls);
    }
}

bool tls_feed(Tls *tls, const uint8_t *bytes, size_t size) {
    tls->input = bytes;
    tls->input_size = size;
    if (!tls->is_established) {
        int result = mbedtls_ssl_handshake(&tls->ssl);
        if (result != 0) {
            tls->is_refused = result == MBEDTLS_ERR_X509_CERT_VERIFY_FAILED;
            return result == MBEDTLS_ERR_SSL_WANT_READ;
        }
        tls->is_established = true;
        tls->config.established(tls->config.context);
    }
    for (;;) {
        uint8_t plain[4096];
        int count = mbedtls_ssl_read(&tls->ssl, plain, sizeof plain);
        if (count == MBEDTLS_ERR_SSL_WANT_READ && tls->input_size > 0) {
            continue; // it read a record that holds no data
        }
        if (count <= 0 || !tls->config.receive(tls->config.context, plain, count)) {
            return count == MBEDTLS_ERR_SSL_WANT_READ;
        }
    }
}

void tls_write(Tls *tls, const uint8_t *bytes, size_t size) {
    mbedtls_ssl_write(&tls->ssl, bytes, size); // a record holds far more than any frame
}

const char *tls_certificate_fault(const Tls *tls) {
    if (!tls->is_refused) {
        return NULL;
    }
    uint32_t faults = mbedtls_ssl_get_verify_result(&tls->ssl);
    return faults & MBEDTLS_X509_BADCERT_CN_MISMATCH ? "is for another name"
           : faults & (MBEDTLS_X509_BADCERT_EXPIRED | MBEDTLS_X509_BADCERT_FUTURE)
               ? "is out of date, or this computer's clock is wrong"
               : "is not from an authority that this computer trusts";
}
