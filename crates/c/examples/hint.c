// Draws a level, and follows the hints to the goal. Give it a puzzle or a table: `hint eight`.

#include <stdio.h>
#include <stdlib.h>

#include "retrotable.h"

static void check(RetrotableStatus status) {
    if (status != RETROTABLE_STATUS_OK) {
        fprintf(stderr, "error: %s\n", retrotable_message());
        exit(1);
    }
}

int main(int argc, char **argv) {
    RetrotableSolver *solver;
    check(retrotable_open(argc > 1 ? argv[1] : "eight", NULL, &solver));

    uint8_t board[256];
    char text[1024];
    check(retrotable_sample(solver, 4, 4, /* seed */ 1, board, 1));
    check(retrotable_text(solver, board, text, sizeof text, NULL));
    puts(text);

    size_t capacity = retrotable_most_moves(solver), found;
    RetrotableHint *hints = malloc(capacity * sizeof *hints);
    do {
        check(retrotable_hints(solver, board, hints, capacity, &found));
        RetrotableMove best = hints[0].step;
        printf("%d to %d leaves %d\n", best.from, best.to, hints[0].distance);
        check(retrotable_play(solver, board, &best, 1, board));
    } while (hints[0].distance > 0);

    free(hints);
    retrotable_close(solver);
}
