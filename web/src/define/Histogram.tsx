import { counted } from "../words";

/** Past this, neighbouring distances share a bar and a row. */
const MOST_BARS = 120;

/** How many boards lie at each distance, as bars and as a table. */
export function Histogram({ counts, isComplete }: { counts: number[]; isComplete: boolean }) {
  const farthest = counts.length - 1;
  const width = Math.ceil(counts.length / MOST_BARS);
  const bars = Array.from({ length: Math.ceil(counts.length / width) }, (_, index) => {
    const [first, last] = [index * width, Math.min(farthest, (index + 1) * width - 1)];
    return { moves: first === last ? `${first}` : `${first} to ${last}`, boards: sum(counts.slice(first, last + 1)) };
  });
  const highest = Math.max(...bars.map((bar) => bar.boards));
  const total = counted(sum(counts), isComplete ? "solvable board" : "board");
  return (
    <>
      <p class="summary" role="status">
        <strong>{total}</strong>
        {isComplete ? ", at most" : " within"} <strong>{counted(farthest, "move")}</strong> {isComplete ? "from" : "of"}{" "}
        the goal.
      </p>
      <div class="histogram" aria-hidden="true">
        <div class="bars">
          {bars.map(({ moves, boards }) => (
            <div
              key={moves}
              title={`${moves} moves: ${boards.toLocaleString("en")}`}
              style={{ "--share": boards / highest }}
            />
          ))}
        </div>
        <div class="axis">
          <span>0</span>
          <span>moves from the goal</span>
          <span>{farthest}</span>
        </div>
      </div>
      <details>
        <summary>The histogram as numbers</summary>
        <table>
          <thead>
            <tr>
              <th>Moves</th>
              <th>Boards</th>
            </tr>
          </thead>
          <tbody>
            {bars.map(({ moves, boards }) => (
              <tr key={moves}>
                <td>{moves}</td>
                <td>{boards.toLocaleString("en")}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </>
  );
}

function sum(counts: number[]): number {
  return counts.reduce((total, count) => total + count, 0);
}
