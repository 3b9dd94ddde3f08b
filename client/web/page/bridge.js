// The functions of page.h, as an Emscripten library. Each turns pointers into values, and calls the
// page's modules through Module.page.
/* global mergeInto, LibraryManager, Module, HEAPU8, UTF8ToString, allocateUTF8 */
/* global DEFAULT_LIBRARY_FUNCS_TO_INCLUDE */

// SDL's audio uses these, and Emscripten adds them by itself only for its own build of SDL.
DEFAULT_LIBRARY_FUNCS_TO_INCLUDE.push("$autoResumeAudioContext", "$dynCall");

mergeInto(LibraryManager.library, {
  page_milliseconds: function () {
    return performance.now();
  },

  page_file_size: function (path) {
    return Module.page.files.size(UTF8ToString(path));
  },
  page_file_read: function (path, bytes, capacity) {
    const part = Module.page.files.read(UTF8ToString(path), capacity);
    HEAPU8.set(part, bytes);
    return part.length;
  },
  page_file_write: function (path, bytes, size) {
    return Module.page.files.write(UTF8ToString(path), HEAPU8.slice(bytes, bytes + size));
  },
  page_file_remove: function (path) {
    return Module.page.files.remove(UTF8ToString(path));
  },
  page_file_list: function (folder) {
    return allocateUTF8(Module.page.files.list(UTF8ToString(folder)).join("\n"));
  },
  page_file_download: function (path) {
    return Module.page.exchange.download(UTF8ToString(path));
  },
  page_download: function (name, bytes, size) {
    return Module.page.exchange.downloadBytes(UTF8ToString(name), HEAPU8.slice(bytes, bytes + size));
  },
  page_file_pick: function () {
    return Module.page.exchange.pick();
  },
  page_storage_is_blocked: function () {
    return Module.page.files.isBlocked;
  },

  page_socket_open: function (host, port, secure) {
    return Module.page.socket.open(UTF8ToString(host), port, !!secure);
  },
  page_socket_send: function (bytes, size) {
    return Module.page.socket.send(HEAPU8.slice(bytes, bytes + size));
  },
  page_socket_close: function () {
    return Module.page.socket.close();
  },
  page_socket_is_refused: function () {
    return Module.page.socket.isRefused();
  },

  page_text_width: function (text, size, pixels, bold) {
    return Module.page.text.measure({ text: UTF8ToString(text, size), pixels, bold: !!bold });
  },
  page_text_draw: function (text, size, pixels, bold, baseline, width, height, rgba) {
    const line = { text: UTF8ToString(text, size), pixels, bold: !!bold };
    HEAPU8.set(Module.page.text.draw(line, baseline, width, height), rgba);
  },

  page_field_show: function (id, label, text, secret, x, y, width, height) {
    const field = { id, label: UTF8ToString(label), text: UTF8ToString(text), secret: !!secret };
    Module.page.field.show(field, new DOMRect(x, y, width, height));
  },
  page_field_hide: function () {
    return Module.page.field.hide();
  },

  page_copy: function (text) {
    return Module.page.device.copy(UTF8ToString(text));
  },
  page_set_address: function (address) {
    return Module.page.site.setAddress(UTF8ToString(address));
  },
  page_keep_awake: function (awake) {
    return Module.page.device.keepAwake(!!awake);
  },
  page_set_fullscreen: function (fullscreen) {
    return Module.page.device.setFullscreen(!!fullscreen);
  },
  page_log: function (isProblem, line) {
    return console[isProblem ? "warn" : "info"](UTF8ToString(line));
  },
  page_fail: function (cause) {
    return Module.page.fail(UTF8ToString(cause));
  },
});
