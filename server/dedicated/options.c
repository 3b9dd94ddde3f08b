#include "server/dedicated/options.h"

#include "common/base/macros.h"
#include "common/base/text.h"
#include "common/os/socket_address.h"
#include "common/os/system.h"
#include "server/service/service.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_LOCAL_ADDRESSES = 8,
    MAX_WAIT_SECONDS = 86400,
    MAX_RECORD_MEBIBYTES = 1024 * 1024,
    MAX_OWN_SET_MEBIBYTES = 1024,
};

// Values as they were typed, before they are checked.
typedef struct RawOptions {
    int port, own_set_mebibytes;
    const char *bind, *http, *data, *key, *record, *paddle_rule, *probe;
    const char *web_root, *public_url, *proxies;
    OptionList admins;
} RawOptions;

static int read_options(ServerOptions *options, RawOptions *raw, int argc, char **argv) {
    ServerConfig *core = &options->core;
    const Option rows[] = {
        {"bind", "ADDR", "Listen on this address alone (default: all, IPv4 and IPv6)",
         .text = &raw->bind},
        {"port", "N", "UDP and TCP port; 0 takes any free one (default: 19760)",
         .number = &raw->port, .highest = UINT16_MAX},
        {"data", "DIR", "For the key, scores and bans (default: ~/.local/share/breakout-server)",
         .text = &raw->data},
        {"key", "FILE", "The secret key, made if missing (default: DIR/" SERVER_KEY_FILE ")",
         .text = &raw->key},
        {"max-players", "N", "Most players at once (default: 2000)", .number = &core->max_players,
         .lowest = 1, .highest = MAX_PLAYERS},
        {"max-per-address", "N", "Most players at one address; 0 lifts such limits (default: 128)",
         .number = &core->max_per_address, .highest = MAX_PLAYERS},
        {"own-set-memory", "MIB", "For sets that players upload; 0 turns uploads off (default: 32)",
         .number = &raw->own_set_mebibytes, .highest = MAX_OWN_SET_MEBIBYTES},
        {"name", "TEXT", "The server's name", .text = &core->name},
        {"welcome", "TEXT", "A message for each player who joins", .text = &core->welcome},
        {"password", "TEXT", "Needed to join; safer given as BREAKOUT_PASSWORD",
         .text = &core->password, .secret = true},
        {"admin", "KEY", "Let this player kick, ban and announce (repeatable)",
         .list = &raw->admins},
        {"levels", "DIR", "Offer the level sets in DIR; SIGHUP reloads them (repeatable)",
         .list = &options->level_folders},
        {"record", "DIR", "Keep a replay of every match in DIR (default: off)",
         .text = &raw->record},
        {"record-limit", "MIB", "Delete the oldest replays to stay under this (default: 1024)",
         .number = &options->record_mebibytes, .lowest = 1, .highest = MAX_RECORD_MEBIBYTES},
        {"paddle-rule", "RULE", "edge or classic, with any changes: edge,bite=0.75",
         .text = &raw->paddle_rule},
        {"web-root", "DIR", "The browser client to serve (default: the installed one)",
         .text = &raw->web_root},
        {"public-url", "URL", "Where players reach this server, for the link in the log",
         .text = &raw->public_url},
        {"trusted-proxy", "LIST", "Believe X-Forwarded-For from these: 127.0.0.1,10.0.0.0/8",
         .text = &raw->proxies},
        {"http", "HOST:PORT", "Serve health, status, scores and metrics (default: off)",
         .text = &raw->http},
        {"drain", "SECONDS", "On SIGTERM, let matches finish for this long (default: 0)",
         .number = &options->drain_seconds, .highest = MAX_WAIT_SECONDS},
        {"agones-idle", "SECONDS",
         "Under Agones, be Ready again when empty this long (default: 60)",
         .number = &options->agones_idle_seconds, .highest = MAX_WAIT_SECONDS},
        {"seed", "N", "For tests: make every match repeatable, and rank none (default: off)",
         .number = &core->test.seed, .highest = INT32_MAX},
        {"lockstep", NULL, "For tests: run matches as fast as their input comes, and rank none",
         .flag = &core->test.lockstep},
        {"log-level", NULL, "The least that is logged (default: info)",
         .number = &options->log_level, .choices = LOG_LEVEL_NAMES},
        {"log-format", NULL, "Plain lines or JSON lines (default: text)",
         .number = &options->log_format, .choices = LOG_FORMAT_NAMES},
        {"probe", "ADDRESS", "Ask a server for its status; exit 0 if it is healthy, else 1",
         .text = &raw->probe},
        {"print-key", NULL, "Print the public key, making the pair if need be, and exit",
         .flag = &options->print_key},
    };
    options->line = (CommandLine){.program = "breakout-server",
                                  .usage = "[OPTIONS]",
                                  .summary = "A dedicated server for networked Breakout.",
                                  .options = rows,
                                  .option_count = COUNT_OF(rows),
                                  .environment = true};
    core->test.seed = -1;
    int status = options_parse(&options->line, argc, argv);
    core->test.has_seed = core->test.seed >= 0;
    options->line.options = NULL;
    return status;
}

// Each of the checks below prints its own refusal before it returns false.
static bool refuse(const ServerOptions *options, const char *flag, const char *value,
                   const char *fault) {
    options_refuse(&options->line, "%s '%s': %s", flag, value, fault);
    return false;
}

// An address that names no port means the one from --port, so that a health check follows it.
static bool read_address(const ServerOptions *options, const char *flag, const char *text, int port,
                         Invite *address) {
    const char *fault = invite_parse(text, address);
    if (fault) {
        return refuse(options, flag, text, fault);
    }
    char default_suffix[8];
    snprintf(default_suffix, sizeof default_suffix, ":%d", DEFAULT_PORT);
    if (address->port == DEFAULT_PORT && !strstr(text, default_suffix)) {
        address->port = (uint16_t)port;
    }
    return true;
}

// Of a name with both kinds of address, such as localhost, this takes the IPv4 one.
static bool read_local_address(const ServerOptions *options, const char *flag, const char *text,
                               int port, NetAddress *address) {
    Invite raw;
    if (!read_address(options, flag, text, port, &raw)) {
        return false;
    }
    NetAddress found[MAX_LOCAL_ADDRESSES];
    int count = socket_address_resolve(raw.host, raw.port, found, MAX_LOCAL_ADDRESSES);
    if (count <= 0) {
        return refuse(options, flag, text, uv_strerror(count));
    }
    *address = found[0];
    for (int i = 1; i < count && socket_address_family(address) != AF_INET; i++) {
        *address = found[i];
    }
    return true;
}

// -1 unless all of `text` is a number from 0 to 65535.
static int read_port(const char *text) {
    char *end;
    long port = strtol(text, &end, 10);
    bool whole = end != text && end[strspn(end, " \t\r\n")] == '\0';
    return whole && port >= 0 && port <= UINT16_MAX ? (int)port : -1;
}

static bool read_http(ServerOptions *options, const char *text) {
    options->serves_http = text && *text;
    if (!options->serves_http) {
        return true;
    }
    const char *colon = strrchr(text, ':');
    int port = colon ? read_port(colon + 1) : -1;
    if (port < 0 || colon == text || strchr(text, '/')) {
        return refuse(options, "--http", text, "give a host and a port, as in 127.0.0.1:19761");
    }
    char host[HOST_SIZE];
    snprintf(host, sizeof host, "%.*s", (int)(colon - text), text);
    return read_local_address(options, "--http", host, port, &options->http);
}

static bool read_addresses(ServerOptions *options, const RawOptions *raw) {
    options->bind.port = (uint16_t)raw->port;
    options->probing = raw->probe != NULL;
    if (options->probing) {
        return read_address(options, "--probe", raw->probe, raw->port, &options->probe);
    }
    return (!raw->bind ||
            read_local_address(options, "--bind", raw->bind, raw->port, &options->bind)) &&
           read_http(options, raw->http);
}

static bool read_path(const ServerOptions *options, const char *flag, const char *text,
                      char path[MAX_PATH_BYTES]) {
    int error = file_read_typed_path(path, text);
    if (error) {
        return refuse(options, flag, text, uv_strerror(error));
    }
    return *path || refuse(options, flag, text, "the path is empty");
}

static bool read_data_folder(ServerOptions *options, const char *text) {
    if (text) {
        return read_path(options, "--data", text, options->data_folder);
    }
    const char *shared = system_data_folder();
    char parent[MAX_PATH_BYTES];
    if (!shared || file_read_typed_path(parent, shared) != 0 ||
        file_join(options->data_folder, parent, "breakout-server") != 0) {
        options_refuse(&options->line, "there is no home folder, so --data is needed");
        return false;
    }
    return true;
}

static bool read_paths(ServerOptions *options, const RawOptions *raw) {
    if (!read_data_folder(options, raw->data)) {
        return false;
    }
    if (file_join(options->database_path, options->data_folder, DATABASE_FILE) != 0 ||
        file_join(options->key_path, options->data_folder, SERVER_KEY_FILE) != 0) {
        return refuse(options, "--data", options->data_folder, "the path is too long");
    }
    options->key_elsewhere = raw->key != NULL;
    bool records = raw->record && *raw->record;
    return (!raw->key || read_path(options, "--key", raw->key, options->key_path)) &&
           (!records || read_path(options, "--record", raw->record, options->record_folder));
}

static bool read_public_url(ServerOptions *options, const char *text) {
    char *url = options->public_url;
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && strchr("/ \t\r\n", text[length - 1])) {
        length--;
    }
    snprintf(url, sizeof options->public_url, "%.*s", (int)length, text);
    bool has_scheme = strstr(url, "http://") == url || strstr(url, "https://") == url;
    return !*text || (has_scheme && length == strcspn(url, "#? ")) ||
           refuse(options, "--public-url", text, "give one such as https://play.example.org");
}

static bool read_web(ServerOptions *options, const RawOptions *raw) {
    const char *fault = proxies_parse(raw->proxies, &options->proxies);
    return (!fault || refuse(options, "--trusted-proxy", raw->proxies, fault)) &&
           (!*raw->web_root ||
            read_path(options, "--web-root", raw->web_root, options->web_root)) &&
           read_public_url(options, raw->public_url);
}

static bool read_admins(ServerOptions *options, const OptionList *admins) {
    if (admins->count > MAX_ADMINS) {
        options_refuse(&options->line, "--admin takes at most %d keys", MAX_ADMINS);
        return false;
    }
    for (int i = 0; i < admins->count; i++) {
        const char *fault =
            strpbrk(admins->items[i], ",;")
                ? "repeat the flag for each key, or put ':' between them in BREAKOUT_ADMIN"
                : key_parse(admins->items[i], &options->core.admins[i]);
        if (fault) {
            return refuse(options, "--admin", admins->items[i], fault);
        }
    }
    options->core.admin_count = admins->count;
    return true;
}

static bool read_paddle_rule(ServerOptions *options, const char *text) {
    char fault[PADDLE_RULE_TEXT_SIZE];
    return !text || paddle_rule_parse(text, &options->core.paddle_rule, fault, sizeof fault) ||
           refuse(options, "--paddle-rule", text, fault);
}

static bool check_text(const ServerOptions *options, const char *flag, const char *text, int size) {
    if (text && strlen(text) >= (size_t)size) {
        options_refuse(&options->line, "%s takes at most %d bytes", flag, size - 1);
        return false;
    }
    if (text && !text_is_utf8(text)) {
        options_refuse(&options->line, "%s is not UTF-8 text", flag);
        return false;
    }
    return true;
}

// NULL if there is none. Never repeats the password.
static const char *password_fault(const char *password) {
    char normal[PASSWORD_SIZE];
    if (!text_is_utf8(password)) {
        return "is not UTF-8 text";
    }
    if (text_clean(normal, sizeof normal, password, strlen(password)) == 0) {
        return "has only spaces or invisible characters; for an open server, leave it empty";
    }
    size_t length = text_normalize(normal, sizeof normal, password);
    bool fits = length <= MAX_PASSWORD_BYTES || strlen(password) <= MAX_PASSWORD_BYTES;
    _Static_assert(MAX_PASSWORD_BYTES == 128, "the refusal names the limit");
    return length > 0 && fits ? NULL : "takes at most 128 bytes";
}

// A blank variable counts as unset, which for this one would open the server to everyone.
static bool check_password(const ServerOptions *options) {
    const char *variable = "BREAKOUT_PASSWORD";
    const char *password = options->core.password ? options->core.password : getenv(variable);
    const char *fault = password && *password ? password_fault(password) : NULL;
    if (fault) {
        options_refuse(&options->line, "%s %s",
                       password == getenv(variable) ? variable : "--password", fault);
    }
    return !fault;
}

static bool read_agones(ServerOptions *options) {
    const char *name = "AGONES_SDK_HTTP_PORT";
    const char *text = getenv(name);
    if (!text || !*text) {
        return true;
    }
    options->agones_port = read_port(text);
    return options->agones_port > 0 || refuse(options, name, text, "it is not a port number");
}

int server_options_read(ServerOptions *options, int argc, char **argv) {
    *options = (ServerOptions){.core = server_config_default(),
                               .record_mebibytes = 1024,
                               .agones_idle_seconds = 60,
                               .log_level = LOG_INFO};
    RawOptions raw = {.port = DEFAULT_PORT,
                      .own_set_mebibytes = USUAL_OWN_SET_MEMORY >> 20,
                      .web_root = "",
                      .public_url = "",
                      .proxies = ""};
    int status = read_options(options, &raw, argc, argv);
    if (status != OPTIONS_PROCEED) {
        return status;
    }
    options->core.own_set_memory = (size_t)raw.own_set_mebibytes << 20;
    const ServerConfig *core = &options->core;
    bool valid = read_addresses(options, &raw) && (options->probing || read_paths(options, &raw)) &&
                 read_admins(options, &raw.admins) && read_paddle_rule(options, raw.paddle_rule) &&
                 check_text(options, "--name", core->name, SERVER_NAME_SIZE) &&
                 check_text(options, "--welcome", core->welcome, CHAT_SIZE) &&
                 check_password(options) && read_web(options, &raw) && read_agones(options);
    return valid ? OPTIONS_PROCEED : EXIT_USAGE;
}
