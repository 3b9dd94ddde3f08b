#include "common/os/certificates.h"

#include "common/base/macros.h"
#include "common/os/file.h"

#include <stdlib.h>
#if defined(_WIN32)
#include <wincrypt.h>
#endif

enum {
    MAX_BUNDLE_BYTES = 16 << 20,
};

typedef void (*AddFn)(void *context, const uint8_t *bytes, size_t size);

static bool load_bundle(const char *path, AddFn add, void *context) {
    FileContents contents;
    if (file_read(path, MAX_BUNDLE_BYTES, &contents) != 0) {
        return false;
    }
    add(context, contents.bytes, contents.size + 1);
    free(contents.bytes);
    return true;
}

void certificates_load(AddFn add, void *context) {
    const char *chosen = getenv("SSL_CERT_FILE");
    if (chosen && *chosen) {
        load_bundle(chosen, add, context);
        return;
    }
#if defined(_WIN32)
    HCERTSTORE store = CertOpenSystemStoreA(0, "ROOT");
    const CERT_CONTEXT *each = NULL;
    while (store && (each = CertEnumCertificatesInStore(store, each)) != NULL) {
        add(context, each->pbCertEncoded, each->cbCertEncoded);
    }
    CertCloseStore(store, 0);
#else
    static const char *const bundles[] = {"/etc/ssl/certs/ca-certificates.crt", "/etc/ssl/cert.pem",
                                          "/etc/pki/tls/certs/ca-bundle.crt",
                                          "/etc/ssl/ca-bundle.pem"};
    for (size_t i = 0; i < COUNT_OF(bundles) && !load_bundle(bundles[i], add, context); i++) {
    }
#endif
}
