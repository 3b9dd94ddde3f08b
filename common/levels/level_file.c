#include "common/levels/level_file.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "common/base/macros.h"
#include "common/base/text.h"
#include "common/game/bricks.h"
#include "common/game/extras.h"

enum {
    // Some published sets have a fifteenth column, which LBreakout never read.
    WIDEST_ROW = LEVEL_COLS + 1,
    EXCERPT_SIZE = 40,
};

typedef FileSpan Line;

typedef struct GridKind {
    const char *keyword;
    const char *cell_name;
    bool (*is_known)(char cell);
} GridKind;

// Always returns false.
PRINTF_LIKE(2, 3) static bool fail(LevelFile *file, const char *format, ...) {
    char fault[LEVEL_ERROR_SIZE];
    int used = snprintf(fault, sizeof fault, "line %d: ", file->line);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(fault + used, sizeof fault - used, format, arguments);
    va_end(arguments);
    if (!file->error[0]) {
        snprintf(file->error, sizeof file->error, "%s", fault);
    }
    if (file->report) {
        file->report(file->report_context, fault);
    }
    return false;
}

// Whether to read on: always if each fault is reported, and otherwise up to the first.
static bool goes_on(const LevelFile *file) {
    return file->report || !file->error[0];
}

// Undoes the taking of `line`, which was the last one.
static void put_back(LevelFile *file, Line line) {
    file->next = line.start;
    file->line--;
}

// A line ends at LF, CRLF or CR.
static bool take_line(LevelFile *file, Line *line) {
    if (file->next == file->end) {
        return false;
    }
    const char *stop = file->next;
    while (stop < file->end && *stop != '\n' && *stop != '\r') {
        stop++;
    }
    *line = (Line){file->next, (size_t)(stop - file->next)};
    if (stop < file->end && *stop == '\r') {
        stop++;
    }
    file->next = stop < file->end && *stop == '\n' ? stop + 1 : stop;
    file->line++;
    return true;
}

// Skips blank lines. Cleaning the one that follows also drops a byte-order mark.
static bool take_filled_line(LevelFile *file, Line *line, char text[EXCERPT_SIZE]) {
    while (take_line(file, line)) {
        if (text_clean(text, EXCERPT_SIZE, line->start, line->size) > 0) {
            return true;
        }
    }
    return false;
}

// What follows "KEYWORD:" in `text`, or NULL if it starts otherwise.
static const char *after_keyword(const char *text, const char *keyword) {
    const char *colon = strchr(text, ':');
    if (!colon) {
        return NULL;
    }
    char word[EXCERPT_SIZE];
    text_clean(word, sizeof word, text, (size_t)(colon - text));
    return text_equal(word, keyword) ? colon + 1 : NULL;
}

static bool is_keyword(const char *text, const char *keyword) {
    const char *rest = after_keyword(text, keyword);
    return rest && *rest == '\0';
}

static bool starts_part(const char *text) {
    return is_keyword(text, "Level") || is_keyword(text, "Bricks") || is_keyword(text, "Bonus");
}

static bool fail_cut_off(LevelFile *file) {
    return fail(file, "the file ends in the middle of level %d", file->level_count + 1);
}

static bool read_text(LevelFile *file, Line *line, char text[LEVEL_TEXT_SIZE]) {
    if (!take_line(file, line)) {
        return fail_cut_off(file);
    }
    text_clean(text, LEVEL_TEXT_SIZE, line->start, line->size);
    return true;
}

// A space may be an empty cell or a stray one. Those at the ends are stray if the row is whole
// without them. A fifteenth column takes the place of the row's NUL.
static bool find_cells(LevelFile *file, Line line, const GridKind *kind, char cells[WIDEST_ROW]) {
    if (line.size == LEVEL_COLS) {
        memcpy(cells, line.start, LEVEL_COLS);
        return true;
    }
    char trimmed[EXCERPT_SIZE];
    size_t size = text_clean(trimmed, sizeof trimmed, line.start, line.size);
    if (size == LEVEL_COLS || size == WIDEST_ROW) {
        memcpy(cells, trimmed, WIDEST_ROW);
        return true;
    }
    if (strchr(trimmed, ':')) {
        fail(file, "found \"%s\" before \"%s:\" had its %d rows", trimmed, kind->keyword,
             LEVEL_ROWS);
        if (starts_part(trimmed)) {
            put_back(file, line);
        }
        return false;
    }
    if (size > WIDEST_ROW || line.size < LEVEL_COLS) {
        return fail(file, "a row needs %d characters, with '.' for an empty cell; found \"%s\"",
                    LEVEL_COLS, trimmed);
    }
    if (text_clean(trimmed, sizeof trimmed, line.start + LEVEL_COLS, line.size - LEVEL_COLS) > 0) {
        return fail(file, "stray spaces cannot be told from empty cells here; write those as '.'");
    }
    memcpy(cells, line.start, LEVEL_COLS);
    return true;
}

static void check_cells(LevelFile *file, const GridKind *kind, char cells[LEVEL_COLS]) {
    for (int col = 0; col < LEVEL_COLS; col++) {
        if (cells[col] == ' ') {
            cells[col] = '.';
        }
        if (cells[col] != '.' && !kind->is_known(cells[col])) {
            char shown[EXCERPT_SIZE];
            text_clean(shown, sizeof shown, &cells[col], 1);
            fail(file, "unknown %s '%s' in column %d", kind->cell_name, shown, col + 1);
            cells[col] = '.';
        }
    }
}

// False if the file ends first.
static bool read_rows(LevelFile *file, const GridKind *kind, char grid[][LEVEL_COLS + 1]) {
    for (int row = 0; row < LEVEL_ROWS && goes_on(file); row++) {
        Line line;
        if (!take_line(file, &line) || (file->next == file->end && line.size < LEVEL_COLS)) {
            return fail_cut_off(file);
        }
        if (find_cells(file, line, kind, grid[row])) {
            check_cells(file, kind, grid[row]);
        } else if (file->next == line.start) {
            break; // the next part of the file has begun
        }
    }
    return true;
}

// Moves past `keyword` if it comes within a few lines, and before any other.
static bool skip_to_keyword(LevelFile *file, const char *keyword) {
    LevelFile ahead = *file;
    Line line;
    for (int i = 0; i < LEVEL_ROWS && take_line(&ahead, &line); i++) {
        char text[EXCERPT_SIZE];
        text_clean(text, sizeof text, line.start, line.size);
        if (is_keyword(text, keyword)) {
            *file = ahead;
            return true;
        }
        if (starts_part(text)) {
            break;
        }
    }
    return false;
}

static bool read_grid(LevelFile *file, const GridKind *kind, char grid[][LEVEL_COLS + 1]) {
    Line line;
    char text[EXCERPT_SIZE];
    if (!take_filled_line(file, &line, text)) {
        return fail_cut_off(file);
    }
    if (!is_keyword(text, kind->keyword)) {
        fail(file, "expected \"%s:\", found \"%s\"", kind->keyword, text);
        // So that one mistake is one fault: the grid is missing, or there are lines too many, or
        // the keyword is missing, or else it is misspelt.
        if (starts_part(text)) {
            put_back(file, line);
            return goes_on(file);
        }
        if (!skip_to_keyword(file, kind->keyword) && strlen(text) == LEVEL_COLS) {
            put_back(file, line);
        }
    }
    return read_rows(file, kind, grid) && goes_on(file);
}

static bool is_brick(char cell) {
    return brick_kind((uint8_t)cell)->traits & BRICK_IN_FILES;
}

static bool is_extra(char cell) {
    return extra_is_in_files((uint8_t)cell);
}

static void drop_unreachable_extras(Level *level) {
    for (int row = 0; row < LEVEL_ROWS; row++) {
        for (int col = 0; col < LEVEL_COLS; col++) {
            if (level->bricks[row][col] == '.' || level->bricks[row][col] == BRICK_STEEL) {
                level->extras[row][col] = '.';
            }
        }
    }
}

static bool read_grids(LevelFile *file, Level *level) {
    static const GridKind BRICKS = {"Bricks", "brick", is_brick};
    static const GridKind EXTRAS = {"Bonus", "extra", is_extra};
    return read_grid(file, &BRICKS, level->bricks) && read_grid(file, &EXTRAS, level->extras);
}

static void pass_on_version(const LevelFile *file, Line line) {
    if (file->found_version) {
        const char *value = (const char *)memchr(line.start, ':', line.size) + 1;
        Line rest = {value, line.size - (size_t)(value - line.start)};
        file->found_version(file->version_context, rest);
    }
}

// Moves past the next "Level:". A version line may come before any level, so that files can be
// joined end to end.
static bool find_level(LevelFile *file) {
    Line line;
    char text[EXCERPT_SIZE];
    bool is_lost = false;
    while (goes_on(file) && take_filled_line(file, &line, text)) {
        if (after_keyword(text, "Version")) {
            pass_on_version(file, line);
            continue;
        }
        if (is_keyword(text, "Level")) {
            return file->level_count < MAX_SET_LEVELS ||
                   fail(file, "a set holds at most %d levels", MAX_SET_LEVELS);
        }
        if (!is_lost) {
            fail(file, "expected \"Level:\", found \"%s\"", text);
            is_lost = true;
        }
        if (is_keyword(text, "Bricks") && goes_on(file)) {
            Level headless;
            put_back(file, line);
            is_lost = !read_grids(file, &headless);
        }
    }
    if (file->level_count == 0 && !file->error[0]) {
        file->line = 1;
        fail(file, "the file holds no level");
    }
    return false;
}

void level_file_feed(LevelFile *file, const void *bytes, size_t size) {
    file->next = size > 0 ? bytes : "";
    file->end = file->next + size;
    const char *nul = memchr(file->next, '\0', size);
    if (nul) {
        Line line;
        while (file->next <= nul && take_line(file, &line)) {
        }
        fail(file, "a NUL byte: this is not plain text, or is UTF-16; save it as UTF-8");
        file->next = file->end;
    }
}

LevelFile level_file_open(const void *bytes, size_t size) {
    LevelFile file = {0};
    level_file_feed(&file, bytes, size);
    return file;
}

bool level_file_next_verbatim(LevelFile *file, Level *level, Verbatim *verbatim) {
    level_clear(level);
    bool found = find_level(file) && read_text(file, &verbatim->author, level->author) &&
                 read_text(file, &verbatim->title, level->title) && read_grids(file, level);
    for (int row = 0; row < LEVEL_ROWS; row++) {
        verbatim->after_bricks[row] = level->bricks[row][LEVEL_COLS];
        verbatim->after_extras[row] = level->extras[row][LEVEL_COLS];
        level->bricks[row][LEVEL_COLS] = level->extras[row][LEVEL_COLS] = '\0';
    }
    file->level_count += found;
    return found;
}

bool level_file_next(LevelFile *file, Level *level) {
    bool found = level_file_next_verbatim(file, level, &(Verbatim){0});
    drop_unreachable_extras(level);
    return found;
}

LevelSet level_file_read_set(LevelFile *file, const char *name) {
    LevelSet set = level_set_make(name, level_file_mode(name));
    Level level;
    while (level_file_next(file, &level)) {
        if (!level_set_append(&set, &level)) {
            fail(file, "out of memory");
        }
    }
    if (file->error[0]) {
        level_set_destroy(&set);
    }
    return set;
}

void level_file_set_name(const char *path, char name[SET_NAME_SIZE]) {
    for (const char *next = path; *next; next++) {
        if (*next == '/' || *next == '\\') {
            path = next + 1;
        }
    }
    const char *extension = strrchr(path, '.');
    bool is_text = extension && extension > path && text_equal(extension, ".txt");
    text_clean(name, SET_NAME_SIZE, path, is_text ? (size_t)(extension - path) : strlen(path));
}

Mode level_file_mode(const char *set_name) {
    return strncmp(set_name, "N_", 2) == 0 ? MODE_DUEL : MODE_COOP;
}
