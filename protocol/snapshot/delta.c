#include "protocol/snapshot/delta.h"

#include "common/game/scene.h"

enum {
    // Starting a run costs three bytes, so a gap up to that is cheaper to send than to skip.
    RUN_OVERHEAD = 3,
    STRIDE = 16,
};

typedef struct CellRun {
    int start, end;
} CellRun;

// The first run of changes at or after `from`. With none, it starts at SCENE_CELLS.
static CellRun next_run(const uint8_t *base, const uint8_t *cells, int from) {
    while (from + STRIDE <= SCENE_CELLS && memcmp(base + from, cells + from, STRIDE) == 0) {
        from += STRIDE;
    }
    while (from < SCENE_CELLS && base[from] == cells[from]) {
        from++;
    }
    CellRun run = {from, from};
    for (int cell = from; cell < SCENE_CELLS && cell - run.end <= RUN_OVERHEAD; cell++) {
        if (base[cell] != cells[cell]) {
            run.end = cell + 1;
        }
    }
    return run;
}

void cell_runs_write(Writer *out, int key, const uint8_t *base, const uint8_t *cells) {
    CellRun runs[SCENE_CELLS / RUN_OVERHEAD];
    int count = 0;
    for (CellRun run = next_run(base, cells, 0); run.start < SCENE_CELLS;
         run = next_run(base, cells, run.end)) {
        runs[count++] = run;
    }
    write_array(out, 1 + 2 * count);
    write_int(out, key);
    for (int i = 0; i < count; i++) {
        write_int(out, runs[i].start - (i > 0 ? runs[i - 1].end : 0));
        write_bytes(out, cells + runs[i].start, runs[i].end - runs[i].start);
    }
}

void cell_runs_read(Reader *from, uint8_t *cells) {
    size_t at = 0;
    while (from->left > 0) {
        at += (size_t)read_int(from, 0, SCENE_CELLS);
        size_t size;
        const uint8_t *bytes = read_bytes(from, &size);
        if (at + size > SCENE_CELLS) {
            reader_fail(from);
            return;
        }
        memcpy(cells + at, bytes, size);
        at += size;
    }
}
