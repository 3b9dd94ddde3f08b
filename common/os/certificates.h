// The certificate authorities that this system trusts.
#pragma once

#include "common/os/system.h"

// If SSL_CERT_FILE is set, that file stands in for the system's. Blocks.
void certificates_load(AddCertificates add, void *context);
// False if the file cannot be read.
bool certificates_load_bundle(const char *path, AddCertificates add, void *context);
