// What a platform offers beyond common/platform/platform.h: ways to reach and to run a server, and
// to keep replays. The platform fills in this table, and leaves NULL what it cannot do; the screens
// then do not offer it. A window has at most one session and one search at a time.
#pragma once

#include "client/core/client.h"
#include "common/base/address.h"
#include "common/platform/platform.h"
#include "server/lobby/server.h"

enum {
    MAX_FOUND_SERVERS = 64,
    MAX_HOST_ADDRESSES = 8,
};

typedef struct RemoteStatus {
    Client *client;    // NULL while the name is looked up, and for good once there is an error
    const char *error; // NULL, or a sentence that says why there will be no client
    bool refused;      // nothing listens at that address yet; the client keeps trying
    Carrier carrier;
} RemoteStatus;

typedef struct HostAddresses {
    Invite local;     // for this window
    Invite outside;   // for other machines
    bool serves_site; // so that a browser can join
    int count;
    char choices[MAX_HOST_ADDRESSES][ADDRESS_TEXT_SIZE]; // for `outside`, the likeliest first
} HostAddresses;

typedef struct FoundServer {
    char address[ADDRESS_TEXT_SIZE];
    ServerStatus status;
} FoundServer;

struct RoundFrame;

// Records matches into a folder, and deletes the oldest.
typedef struct ReplayStorage {
    int kept_matches;
    // `open` and `start` give NULL if they fail. Every recording is finished before `close`.
    void *(*open)(const char *folder);
    void (*close)(void *store);
    void *(*start)(void *store, const RoomState *room, int tick_rate, int seat);
    void (*add)(void *recording, const RoomState *room, const Scene *scene);
    void (*add_round)(void *recording,
                      const struct RoundFrame *frame); // in a party, in place of `add`
    void (*finish)(void *recording);
    // Calls `found` with the name of each replay, the newest first.
    void (*list)(const char *folder, void (*found)(void *context, const char *name), void *context);
} ReplayStorage;

typedef enum PathKind {
    PATH_FILE,
    PATH_FOLDER,
    PATH_OTHER, // nothing, or a pipe or a device, which could block for ever
} PathKind;

// Files anywhere on the machine, and not only in the player's folder.
typedef struct FileAccess {
    // The full path that a person means by `typed`, with '/' between its parts. It is relative to
    // `folder` or, if that is empty, to the working folder. False if it is too long.
    bool (*resolve)(const char *folder, const char *typed, char path[MAX_PATH_BYTES]);
    PathKind (*kind_of)(const char *path);
    // As platform_save, but a file keeps its permissions, a link stays a link, and anyone may read
    // a new file. Gives NULL, or a phrase that names the fault.
    const char *(*replace)(const char *path, const void *bytes, size_t size);
    // The built-in and installed level sets, which the caller releases. NULL if memory is short.
    Catalog *(*load_sets)(void);
} FileAccess;

typedef struct Services Services;

struct Services {
    // A server elsewhere. `connect` copies `config`, and supplies its addresses, seed and sender. A
    // key in the invite is pinned. `poll_remote` gives the client what has arrived, and does not
    // wait. `disconnect` says goodbye and destroys the client, if there is one.
    void (*connect)(Services *services, const Invite *server, const ClientConfig *config);
    RemoteStatus (*poll_remote)(Services *services);
    void (*disconnect)(Services *services);

    // With an empty `folder`, neither of the next two servers saves anything.
    //
    // The core of the solo server. `open_solo` supplies the keys, seed, level sets and storage
    // hooks of `config`, and gives NULL if memory is short. `poll_solo` gives the core its
    // storage's answers. Every call to the core takes its time from `*clock`. `close_solo` ends the
    // rooms, saves their scores and destroys the core.
    Server *(*open_solo)(Services *services, const char *folder, ServerConfig config,
                         const Micros *clock);
    void (*poll_solo)(Services *services);
    void (*close_solo)(Services *services);

    // Optional: a server for others, which runs by itself. Starting gives NULL, or a phrase that
    // names the fault.
    const char *(*start_hosting)(Services *services, const char *folder, ServerConfig config,
                                 HostAddresses *addresses);
    void (*stop_hosting)(Services *services);

    // Optional: searching the local network. Starting gives NULL, or a phrase that names the fault.
    // `poll_search` stores all that it has found so far, and gives false once the search is over.
    const char *(*start_search)(Services *services);
    bool (*poll_search)(Services *services, FoundServer found[MAX_FOUND_SERVERS], int *count);
    void (*stop_search)(Services *services);

    // Optional: the server that served this web page. Join and Host lead there.
    const Invite *home_server;
    // Optional, where the player cannot reach the saved files: hands one over, hands over bytes
    // as a file, and asks for a file, which then arrives as if it had been dropped.
    void (*download)(const char *path);
    void (*download_bytes)(const char *name, const void *bytes, size_t size);
    void (*pick_file)(void);
    // Optional: replaces SDL's full screen. False if there is none.
    bool (*set_fullscreen)(bool fullscreen);
    // Optional: whether the system opens breakout:// links with this program. Setting it gives
    // false if the system refuses.
    bool (*opens_links)(void);
    bool (*set_opens_links)(bool wanted);

    const FileAccess *files;      // optional
    const ReplayStorage *replays; // SAVED_REPLAYS works on any platform
    bool can_quit;                // a web page cannot
    bool can_paste;   // the clipboard can be read at any time, which a web page cannot do
    bool is_handheld; // it has a touch screen, and no mouse or keyboard
};

// Needs only platform.h. A match is held in memory, and saved when it ends or the player leaves.
extern const ReplayStorage SAVED_REPLAYS;
