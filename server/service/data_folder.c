#include "server/service/data_folder.h"

#include "protocol/io/key_store.h"

int data_folder_make(const DataFolder *folder) {
    if (!*folder->path) {
        return 0;
    }
    char key_path[MAX_PATH_BYTES];
    int error = file_make_private_folder(folder->path);
    if (error || !folder->holds_key) {
        return error;
    }
    error = file_join(key_path, folder->path, SERVER_KEY_FILE);
    return error ? error : key_store_save_if_missing(key_path, &folder->keys);
}
