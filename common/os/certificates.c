#include "common/os/certificates.h"

#include "common/os/file.h"

#include <stdlib.h>

enum {
    MAX_BUNDLE_BYTES = 16 << 20,
};

bool certificates_load_bundle(const char *path, AddCertificates add, void *context) {
    FileContents contents;
    if (file_read(path, MAX_BUNDLE_BYTES, &contents) != 0) {
        return false;
    }
    add(context, contents.bytes, contents.size + 1);
    free(contents.bytes);
    return true;
}

void certificates_load(AddCertificates add, void *context) {
    const char *chosen = getenv("SSL_CERT_FILE");
    if (chosen && *chosen) {
        certificates_load_bundle(chosen, add, context);
    } else {
        system_load_certificates(add, context);
    }
}
