// retrotable: exact answers for puzzles of pieces on cells. Made by cbindgen; do not edit.
//
// Every buffer is the caller's, and no call keeps a pointer that it is given.
//
// - A board is one code for each of `retrotable_cells`. A label that is a number up to 255 is its own code.
// - A batch is `count` boards one after another, with an item of each answer for each board.
// - A list of moves or hints takes room for `capacity` items. In a batch, each board has a row of so many.
// - Text is UTF-8 and ends with a zero. Text that comes back takes `capacity` bytes, with that zero. `length` gets its
//   bytes without the zero, and may be null.
//
// A pointer with room for no items may be null. Any other null pointer is an error, unless the call allows it.

#ifndef RETROTABLE_H
#define RETROTABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The distance of a board that has no solution within the depth.
#define RETROTABLE_BEYOND -1

// The distance of a board that has no solution at all.
#define RETROTABLE_UNSOLVABLE -2

// As the greatest distance of a sample, it is no limit.
#define RETROTABLE_ANY_DISTANCE 65535

// How a call ended. Unless it is `RETROTABLE_STATUS_OK`, `retrotable_message` says why.
typedef enum {
    // It did what was asked.
    RETROTABLE_STATUS_OK = 0,
    // A board, a move, a definition or a request is wrong, or a pointer is null.
    RETROTABLE_STATUS_BAD_INPUT = 1,
    // A table is missing, damaged, changed or too new.
    RETROTABLE_STATUS_BAD_TABLE = 2,
    // A search ran past the time limit.
    RETROTABLE_STATUS_TIME_LIMIT = 3,
    // A buffer is too small. The lengths, counts and distances have been written, and tell what it takes.
    RETROTABLE_STATUS_NO_ROOM = 4,
    // Something else failed, such as a full disk.
    RETROTABLE_STATUS_FAILED = 5,
    // There is a fault in retrotable itself. Close the solver.
    RETROTABLE_STATUS_PANICKED = 6,
} RetrotableStatus;

// Answers questions about one puzzle. Any number of threads may use one at once.
typedef struct RetrotableSolver RetrotableSolver;

// How a solver works. Zeros give the defaults, and so does a null pointer in place of the whole.
typedef struct {
    // A folder in which to keep the tables that get built. By default they stay in memory until the solver is closed.
    const char *cache;
    // The bytes that a build stays within. By default half of what is available.
    uint64_t memory;
    // The seconds to search for one board. By default 300.
    double time_limit;
    // By default as many as the machine runs at once.
    uint32_t threads;
    // Whether distances go on past the depth of the definition or the table, as solutions and hints always do.
    bool exact;
} RetrotableOptions;

// A step, a push, a swap or a turn. Cells are numbered from 0 in reading order, and holes are not counted.
typedef struct {
    // The cell that the piece leaves; in a push, the piece that is farthest from the blank.
    uint8_t from;
    // The blank that it moves to, or the other cell of a swap.
    uint8_t to;
    // In a puzzle of turns, the turn's place in the geometry, and the cells mean nothing. In any other, -1.
    int16_t turn;
} RetrotableMove;

// A legal move, and where it leads.
typedef struct {
    // The move.
    RetrotableMove step;
    // The distance after it.
    int32_t distance;
} RetrotableHint;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why this thread's last call that failed did so. The text is good until another fails on this thread.
const char *retrotable_message(void);

// Opens the path of a `.rtab` table or a `.toml` definition, `knights`, `eight`, or a sliding puzzle such as `4x4`.
// If that fails, `opened` gets null.
RetrotableStatus retrotable_open(const char *puzzle, const RetrotableOptions *options, RetrotableSolver **opened);

// The same for the `length` bytes of a table, which are copied.
RetrotableStatus retrotable_open_bytes(const uint8_t *bytes, size_t length, const RetrotableOptions *options, RetrotableSolver **opened);

// The same for the text of a definition.
RetrotableStatus retrotable_define(const char *toml, const RetrotableOptions *options, RetrotableSolver **opened);

// Frees a solver that no call is using. It may be null.
void retrotable_close(RetrotableSolver *solver);

// The cells of a board, which is at most 256. It is 0 for a null solver.
size_t retrotable_cells(const RetrotableSolver *solver);

// A capacity that is enough for any board's legal moves or hints. It is 0 for a null solver.
size_t retrotable_most_moves(const RetrotableSolver *solver);

// The puzzle's rows, holes, labels, moves and goals as JSON, as `retrotable info --format json` gives them.
RetrotableStatus retrotable_geometry(const RetrotableSolver *solver, char *text, size_t capacity, size_t *length);

// The label of the pieces with this code.
RetrotableStatus retrotable_label(const RetrotableSolver *solver, uint8_t code, char *text, size_t capacity, size_t *length);

// A solved board.
RetrotableStatus retrotable_goal(const RetrotableSolver *solver, uint8_t *board);

// Reads one board, in any form that the command reads. `blank` is another spelling of the blank, or null.
RetrotableStatus retrotable_parse(const RetrotableSolver *solver, const char *text, const char *blank, uint8_t *board);

// A board as one line.
RetrotableStatus retrotable_text(const RetrotableSolver *solver, const uint8_t *board, char *text, size_t capacity, size_t *length);

// A board's legal moves, and their number.
RetrotableStatus retrotable_moves(const RetrotableSolver *solver, const uint8_t *board, RetrotableMove *moves, size_t capacity, size_t *found);

// The same for a batch.
RetrotableStatus retrotable_all_moves(const RetrotableSolver *solver, const uint8_t *boards, size_t count, RetrotableMove *moves, size_t capacity, size_t *found);

// The board after `count` moves, which must be legal. `after` may be `board` itself.
RetrotableStatus retrotable_play(const RetrotableSolver *solver, const uint8_t *board, const RetrotableMove *moves, size_t count, uint8_t *after);

// `count` legal moves as the command writes them.
RetrotableStatus retrotable_moves_text(const RetrotableSolver *solver, const uint8_t *board, const RetrotableMove *moves, size_t count, char *text, size_t capacity, size_t *length);

// The moves of a shortest solution, `RETROTABLE_BEYOND` or `RETROTABLE_UNSOLVABLE`.
RetrotableStatus retrotable_distance(const RetrotableSolver *solver, const uint8_t *board, int32_t *distance);

// The same for a batch, which is several times faster for each board.
RetrotableStatus retrotable_distances(const RetrotableSolver *solver, const uint8_t *boards, size_t count, int32_t *distances);

// A shortest solution, whatever the depth. `distance` gets the number of its moves, or `RETROTABLE_UNSOLVABLE`.
RetrotableStatus retrotable_solve(const RetrotableSolver *solver, const uint8_t *board, RetrotableMove *moves, size_t capacity, int32_t *distance);

// The same for a batch.
RetrotableStatus retrotable_solutions(const RetrotableSolver *solver, const uint8_t *boards, size_t count, RetrotableMove *moves, size_t capacity, int32_t *distances);

// A short solution within about a second, of a board that may be too hard for a shortest one. `length` gets the number
// of its moves, `RETROTABLE_UNSOLVABLE`, or `RETROTABLE_BEYOND` if none was found. No solution is shorter than
// `bound`, so it is a shortest one if the two are equal. An `effort` above 1 multiplies the work.
RetrotableStatus retrotable_solve_quickly(const RetrotableSolver *solver, const uint8_t *board, uint16_t effort, RetrotableMove *moves, size_t capacity, int32_t *length, int32_t *bound);

// Each legal move with the distance after it, whatever the depth, and their number. The best comes first.
RetrotableStatus retrotable_hints(const RetrotableSolver *solver, const uint8_t *board, RetrotableHint *hints, size_t capacity, size_t *found);

// The same for a batch.
RetrotableStatus retrotable_all_hints(const RetrotableSolver *solver, const uint8_t *boards, size_t count, RetrotableHint *hints, size_t capacity, size_t *found);

// Draws `count` distinct boards uniformly from those that lie `least` to `most` moves from the goal. From 0 to
// `RETROTABLE_ANY_DISTANCE` is all solvable boards. A seed gives the boards that it gives the command.
RetrotableStatus retrotable_sample(const RetrotableSolver *solver, uint16_t least, uint16_t most, uint64_t seed, uint8_t *boards, size_t count);

// The same from the ends of walks of so many random moves from the goal, which needs no table.
RetrotableStatus retrotable_scramble(const RetrotableSolver *solver, uint32_t moves, uint64_t seed, uint8_t *boards, size_t count);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* RETROTABLE_H */
