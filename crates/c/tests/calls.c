// Every call, from the project's root. Buffers are on the heap and no larger than needed, for AddressSanitizer to guard.

#include <assert.h>
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "retrotable.h"

#define NEW(type, count) ((type *)malloc((count) * sizeof(type)))
#define OK(call) assert((call) == RETROTABLE_STATUS_OK || !puts(retrotable_message()))
#define FAILS(call, status, words) assert((call) == RETROTABLE_STATUS_##status && strstr(retrotable_message(), words))

static const uint8_t LUOGU[9] = {2, 8, 3, 1, 0, 4, 7, 6, 5};

static RetrotableSolver *opened(const char *puzzle, const RetrotableOptions *options) {
    RetrotableSolver *solver;
    OK(retrotable_open(puzzle, options, &solver));
    return solver;
}

static int32_t distance_of(const RetrotableSolver *solver, const char *text) {
    uint8_t *board = NEW(uint8_t, retrotable_cells(solver));
    int32_t distance;
    OK(retrotable_parse(solver, text, NULL, board));
    OK(retrotable_distance(solver, board, &distance));
    free(board);
    return distance;
}

static void published_distances(void) {
    const RetrotableOptions exact = {.exact = true};
    RetrotableSolver *eight = opened("eight", NULL), *knights = opened("data/knights.rtab", NULL);
    RetrotableSolver *deep = opened("knights", &exact), *guarini = opened("examples/guarini.toml", NULL);
    assert(distance_of(eight, "283104765") == 4);
    assert(distance_of(eight, "213804765") == RETROTABLE_UNSOLVABLE);
    assert(distance_of(knights, "10110/01*11/10111/01001/00000") == 7);
    assert(distance_of(knights, "01011/110*1/01110/01010/00100") == RETROTABLE_BEYOND);
    assert(distance_of(deep, "01011/110*1/01110/01010/00100") == 18);
    assert(distance_of(guarini, "B.B/.../W.W") == 16);
    retrotable_close(eight), retrotable_close(knights), retrotable_close(deep), retrotable_close(guarini);
}

static void one_board(void) {
    RetrotableSolver *solver = opened("eight", NULL);
    RetrotableMove *moves = NEW(RetrotableMove, 4);
    char *text = NEW(char, 5), large[4096];
    uint8_t board[9];
    int32_t distance;
    size_t length;

    FAILS(retrotable_solve(solver, LUOGU, NULL, 0, &distance), NO_ROOM, "needs 4");
    assert(distance == 4);
    OK(retrotable_solve(solver, LUOGU, moves, 4, &distance));
    assert(moves[0].from == 1 && moves[0].to == 4 && moves[0].turn == -1);
    FAILS(retrotable_moves_text(solver, LUOGU, moves, 4, text, 4, &length), NO_ROOM, "needs 5");
    assert(length == 4 && !*text);
    OK(retrotable_moves_text(solver, LUOGU, moves, 4, text, 5, NULL));
    assert(!strcmp(text, "ULDR"));
    FAILS(retrotable_play(solver, LUOGU, moves + 1, 3, board), BAD_INPUT, "move 0");
    OK(retrotable_moves(solver, LUOGU, moves, 4, &length));
    assert(length == 4 && moves[3].from == 7);

    OK(retrotable_parse(solver, "2 8 3\r\n1 gap 4\r\n7 6 5", "gap", board));
    assert(!memcmp(board, LUOGU, 9));
    OK(retrotable_label(solver, 8, text, 5, NULL));
    assert(!strcmp(text, "8"));
    OK(retrotable_geometry(solver, large, sizeof large, NULL));
    assert(strstr(large, "\"rows\":[[0,1,2],[3,4,5],[6,7,8]]"));
    free(moves), free(text), retrotable_close(solver);
}

// In a batch, each board's solution must reach the goal, and begin with its first hint.
static void *batches(void *shared) {
    enum { COUNT = 300, LONGEST = 9 };
    const RetrotableSolver *solver = shared;
    size_t cells = retrotable_cells(solver), most = retrotable_most_moves(solver), found[COUNT], legal[COUNT];
    uint8_t *boards = NEW(uint8_t, COUNT * cells), end[256], goal[256];
    RetrotableMove *solutions = NEW(RetrotableMove, COUNT * LONGEST), *moves = NEW(RetrotableMove, COUNT * most);
    RetrotableHint *hints = NEW(RetrotableHint, COUNT * most);
    int32_t distances[COUNT], lengths[COUNT];

    OK(retrotable_goal(solver, goal));
    OK(retrotable_sample(solver, 3, LONGEST, 7, boards, COUNT));
    OK(retrotable_distances(solver, boards, COUNT, distances));
    OK(retrotable_solutions(solver, boards, COUNT, solutions, LONGEST, lengths));
    OK(retrotable_all_hints(solver, boards, COUNT, hints, most, found));
    OK(retrotable_all_moves(solver, boards, COUNT, moves, most, legal));
    for (size_t at = 0; at < COUNT; at++) {
        assert(distances[at] >= 3 && distances[at] == lengths[at] && found[at] == legal[at]);
        assert(hints[at * most].distance == distances[at] - 1);
        assert(!memcmp(&hints[at * most].step, &solutions[at * LONGEST], sizeof(RetrotableMove)));
        OK(retrotable_play(solver, boards + at * cells, solutions + at * LONGEST, lengths[at], end));
        assert(!memcmp(end, goal, cells));
    }
    OK(retrotable_distances(solver, NULL, 0, NULL));
    boards[5 * cells] = 200;
    FAILS(retrotable_distances(solver, boards, COUNT, distances), BAD_INPUT, "board 5: 200 is not");
    free(boards), free(solutions), free(moves), free(hints);
    return NULL;
}

static void batches_on_two_threads(const char *puzzle) {
    RetrotableSolver *solver = opened(puzzle, NULL);
    pthread_t other;
    assert(!pthread_create(&other, NULL, batches, solver));
    batches(solver);
    assert(!pthread_join(other, NULL));
    retrotable_close(solver);
}

static void a_board_too_hard(void) {
    const RetrotableOptions brief = {.time_limit = 0.05, .threads = 1};
    RetrotableSolver *solver = opened("7x7", &brief);
    RetrotableMove moves[2000];
    uint8_t board[49];
    int32_t length, bound;
    OK(retrotable_sample(solver, 0, RETROTABLE_ANY_DISTANCE, 1, board, 1));
    FAILS(retrotable_distance(solver, board, &length), TIME_LIMIT, "needs at least");
    OK(retrotable_solve_quickly(solver, board, 1, moves, 2000, &length, &bound));
    assert(100 < bound && bound < length);
    OK(retrotable_play(solver, board, moves, length, board));
    OK(retrotable_distance(solver, board, &length));
    assert(length == 0);
    OK(retrotable_scramble(solver, 5, 1, board, 1));
    OK(retrotable_solve_quickly(solver, board, 1, moves, 5, &length, &bound));
    assert(length == 5 && bound == 5);
    retrotable_close(solver);
}

static void bad_input(void) {
    RetrotableSolver *eight = opened("eight", NULL), *solver = eight;
    const RetrotableOptions no_number = {.time_limit = NAN};
    const RetrotableMove wild = {.from = 255, .to = 255, .turn = 999};
    uint8_t board[9];
    int32_t distance;
    FAILS(retrotable_open("missing.rtab", NULL, &solver), BAD_TABLE, "missing.rtab");
    assert(!solver);
    FAILS(retrotable_open_bytes(LUOGU, 9, NULL, &solver), BAD_TABLE, "the table");
    FAILS(retrotable_define("goal = 'ab*'\nblank = '*'\nmoves = 'hop'", NULL, &solver), BAD_INPUT, "line 3");
    FAILS(retrotable_open("eight", &no_number, &solver), BAD_INPUT, "time limit");
    FAILS(retrotable_open(NULL, NULL, &solver), BAD_INPUT, "null");
    FAILS(retrotable_open("eight", NULL, NULL), BAD_INPUT, "null");
    FAILS(retrotable_distance(NULL, LUOGU, &distance), BAD_INPUT, "null");
    FAILS(retrotable_distance(eight, NULL, &distance), BAD_INPUT, "null");
    FAILS(retrotable_distance(eight, LUOGU, NULL), BAD_INPUT, "null");
    FAILS(retrotable_distances(eight, LUOGU, SIZE_MAX, &distance), BAD_INPUT, "larger than any memory");
    FAILS(retrotable_parse(eight, "\xff", NULL, board), BAD_INPUT, "UTF-8");
    FAILS(retrotable_parse(eight, "283104766", NULL, board), BAD_INPUT, "2 of `6`");
    FAILS(retrotable_play(eight, LUOGU, &wild, 1, board), BAD_INPUT, "not legal");
    FAILS(retrotable_sample(eight, 40, 50, 1, board, 1), BAD_INPUT, "the farthest need 30");
    FAILS(retrotable_sample(eight, 5, 4, 1, board, 1), BAD_INPUT, "range of distances is empty");
    OK(retrotable_define("goal = 'abc'\n[turns]\nR = [[0, 1, 2]]", NULL, &solver));
    OK(retrotable_goal(solver, board));
    FAILS(retrotable_play(solver, board, &wild, 1, board), BAD_INPUT, "not legal");
    retrotable_close(eight), retrotable_close(solver), retrotable_close(NULL);
}

int main(void) {
    published_distances();
    one_board();
    batches_on_two_threads("eight");
    batches_on_two_threads("examples/pancakes.toml");
    batches_on_two_threads("examples/swap-game.toml");
    batches_on_two_threads("examples/two-gaps.toml");
    batches_on_two_threads("examples/eight-push.toml");
    a_board_too_hard();
    bad_input();
    puts("the C calls work");
}
