// Prints the seconds of one call of the C library: `bindings FEATURE TABLE CODES`.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "retrotable.h"

enum { MOST_BYTES = 1 << 25, LONGEST = 64 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

int main(int argc, char **argv) {
    const RetrotableOptions one_thread = {.threads = 1};
    RetrotableSolver *solver;
    if (argc != 4 || retrotable_open(argv[2], &one_thread, &solver)) return 1;
    uint8_t *boards = malloc(MOST_BYTES);
    size_t count = fread(boards, 1, MOST_BYTES, fopen(argv[3], "rb")) / retrotable_cells(solver);
    size_t most = retrotable_most_moves(solver);
    void *lengths = calloc(count, sizeof(size_t)), *lists = calloc(count * LONGEST, sizeof(RetrotableMove));

    // The first round touches the pages.
    double seconds = 0;
    for (int round = 0; round < 2; round++) {
        double start = now();
        int calls = 0;
        for (; now() - start < 0.1; calls++) {
            RetrotableStatus status =
                !strcmp(argv[1], "distance")    ? retrotable_distance(solver, boards, lengths)
                : !strcmp(argv[1], "distances") ? retrotable_distances(solver, boards, count, lengths)
                : !strcmp(argv[1], "solutions") ? retrotable_solutions(solver, boards, count, lists, LONGEST, lengths)
                : !strcmp(argv[1], "hints")     ? retrotable_all_hints(solver, boards, count, lists, most, lengths)
                                                : retrotable_sample(solver, 0, 15, 1, boards, count);
            if (status) return 1;
        }
        seconds = (now() - start) / calls;
    }
    printf("%g\n", seconds);
}
