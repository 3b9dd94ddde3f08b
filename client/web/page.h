// What the page does for the C client, and what it calls in return. page/bridge.js carries these
// calls. Text is UTF-8, and no pointer is kept.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

double page_milliseconds(void);

// Storage. A size is -1 if nothing has that path.
int page_file_size(const char *path);
// Returns how many bytes it copied.
size_t page_file_read(const char *path, uint8_t *bytes, size_t capacity);
// False if there is no space. The old contents then stay.
bool page_file_write(const char *path, const void *bytes, size_t size);
void page_file_remove(const char *path);
// The names in a folder, each on a line of its own. The caller frees them.
char *page_file_list(const char *folder);
void page_file_download(const char *path);
void page_download(const char *name, const void *bytes, size_t size);
// Asks the player for a file, which arrives through web_open_file.
void page_file_pick(void);
bool page_storage_is_blocked(void);

// One WebSocket at a time. It reopens by itself, and drops what it cannot send, as UDP would.
void page_socket_open(const char *host, int port, bool secure);
void page_socket_send(const uint8_t *bytes, size_t size);
void page_socket_close(void);
// Whether every attempt so far has failed.
bool page_socket_is_refused(void);

// One line of text, in pixels. Drawing fills `rgba` with white letters on a transparent ground.
int page_text_width(const char *text, size_t size, int pixels, bool bold);
void page_text_draw(const char *text, size_t size, int pixels, bool bold, int baseline, int width,
                    int height, void *rgba);

// Lays an HTML input over the field being edited. The place is in CSS pixels.
void page_field_show(uint32_t id, const char *label, const char *text, bool secret, float x,
                     float y, float width, float height);
void page_field_hide(void);

void page_copy(const char *text);
// The path and fragment that a reload should come back to.
void page_set_address(const char *address);
void page_keep_awake(bool awake);
// False if the browser has no full screen.
bool page_set_fullscreen(bool fullscreen);
void page_log(bool is_problem, const char *line);
// Replaces the game with a message.
void page_fail(const char *cause);

// The page calls these.

// `link` is the page's address if a game server answers there, and otherwise empty.
bool web_start(const char *link, bool is_handheld);
// Returns whether input is still waiting for another frame.
bool web_frame(void);
void web_redraw(void);
void web_receive(const uint8_t *bytes, size_t size);
void web_edit_field(const char *text);
bool web_takes_chords(void);
void web_open_file(const char *path);
void web_fullscreen_changed(bool fullscreen);
void web_report(const char *problem);
// What is on the screen, as JSON, for programs that drive the page. It lasts until the next call.
const char *web_describe(void);
