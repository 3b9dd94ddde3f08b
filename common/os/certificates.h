// The certificate authorities that this system trusts.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Calls `add` with each piece: one certificate in DER, or many in PEM with the terminator counted.
// If SSL_CERT_FILE is set, that file stands in for the system's. Blocks.
void certificates_load(void (*add)(void *context, const uint8_t *bytes, size_t size),
                       void *context);
