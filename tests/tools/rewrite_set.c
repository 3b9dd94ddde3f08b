// Reads a level set as the editor does, and prints it as the editor would save it.
#include <stdio.h>
#include <stdlib.h>

#include "common/levels/edit/document.h"
#include "common/os/file.h"

int main(int argc, char **argv) {
    FileContents file;
    if (argc != 2 || file_read(argv[1], MAX_LEVEL_FILE_SIZE, &file) != 0) {
        fputs("usage: rewrite-set FILE, which must be readable\n", stderr);
        return EXIT_FAILURE;
    }
    char error[LEVEL_ERROR_SIZE];
    Document *document = document_read(file.bytes, file.size, error);
    free(file.bytes);
    if (!document) {
        fprintf(stderr, "%s: %s\n", argv[1], error);
        return EXIT_FAILURE;
    }
    size_t size;
    char *text = document_write(document, &size);
    bool written = text && fwrite(text, 1, size, stdout) == size && fflush(stdout) == 0;
    free(text);
    document_destroy(document);
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
