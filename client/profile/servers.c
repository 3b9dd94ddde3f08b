#include "client/profile/servers.h"

#include <stdlib.h>
#include <string.h>

static void read_server(JsonObject json, KnownServer *server) {
    char text[INVITE_TEXT_SIZE] = "";
    Invite invite;
    json_text(json, "address", text, sizeof text);
    if (invite_parse(text, &invite)) {
        json_refuse(json, "address", "a server's address");
        return;
    }
    invite_format_server(&invite, server->address);
    json_text(json, "name", server->name, sizeof server->name);
    text[0] = '\0';
    json_text(json, "key", text, sizeof text);
    if (key_parse(text, &server->key)) {
        json_refuse(json, "key", "a server's key");
    }
}

static void read_servers(JsonObject json, void *value) {
    KnownServers *servers = value;
    const cJSON *list = json_array(json, "servers");
    const cJSON *item;
    cJSON_ArrayForEach(item, list) {
        if (servers->count < MAX_KNOWN_SERVERS) {
            read_server((JsonObject){item, json.fault}, &servers->list[servers->count++]);
        }
    }
}

static void write_servers(cJSON *object, const void *value) {
    const KnownServers *servers = value;
    cJSON *list = cJSON_AddArrayToObject(object, "servers");
    for (int i = 0; list && i < servers->count; i++) {
        char key[KEY_TEXT_SIZE];
        key_format(&servers->list[i].key, key);
        cJSON *item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "address", servers->list[i].address);
        cJSON_AddStringToObject(item, "name", servers->list[i].name);
        cJSON_AddStringToObject(item, "key", key);
        cJSON_AddItemToArray(list, item);
    }
}

static const StoredFile SERVERS_FILE = {"servers.json", read_servers, write_servers};

void servers_load(Store *store, KnownServers *servers) {
    memset(servers, 0, sizeof *servers);
    if (!store_load(store, &SERVERS_FILE, servers)) {
        servers->count = 0;
    }
}

const KnownServer *servers_find(const KnownServers *servers, const char *address) {
    for (int i = 0; i < servers->count; i++) {
        if (strcmp(servers->list[i].address, address) == 0) {
            return &servers->list[i];
        }
    }
    return NULL;
}

bool servers_recall_key(Store *store, const char *address, PublicKey *key) {
    KnownServers *servers = malloc(sizeof *servers);
    if (!servers) {
        abort(); // or a password could go to a server whose key has changed
    }
    servers_load(store, servers);
    const KnownServer *known = servers_find(servers, address);
    bool is_known = known != NULL;
    if (is_known) {
        *key = known->key;
    }
    free(servers);
    return is_known;
}

void servers_remember(Store *store, const KnownServer *server) {
    KnownServers *servers = malloc(sizeof *servers);
    if (!servers) {
        store->report(store->context, "There is not enough memory to remember this server.");
        return;
    }
    store_lock(store);
    servers_load(store, servers);
    const KnownServer *replaced = servers_find(servers, server->address);
    if (!replaced) {
        servers->count += servers->count < MAX_KNOWN_SERVERS;
        replaced = &servers->list[servers->count - 1];
    }
    memmove(&servers->list[1], servers->list, sizeof *server * (size_t)(replaced - servers->list));
    servers->list[0] = *server;
    store_save(store, &SERVERS_FILE, servers);
    store_unlock(store);
    free(servers);
}
