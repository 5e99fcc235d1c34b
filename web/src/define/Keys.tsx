const KEYS = [
  ["goal", "The solved board, a row on each line. Equal labels are alike, and # is a hole."],
  ["blank", "The label of the empty cells, of which there may be any number."],
  ["moves", '"slide", "knight", "king", "rook", "bishop", "queen", steps such as [[1, 2]], or a table by label.'],
  ["edges", "In place of moves: pairs of cells, numbered from 0."],
  ["walls", "Pairs of cells with no step between them."],
  ["wrap", '"rows", "columns" or "both": a step off one end comes in at the other.'],
  ["push", "true: a line of pieces slides as one move."],
  ["swap", "true, in place of a blank: a move exchanges two neighbours."],
  ["[turns]", "In place of a blank and moves: named cycles of cells, such as R = [[0, 1, 2]]."],
  ["pieces", "Any arrangement. The goal may then have ? for any piece, and be a list."],
  ["depth", "Where the table stops, for a puzzle too large for a complete one."],
];

export function Keys() {
  return (
    <details>
      <summary>What a definition can say</summary>
      <dl>
        {KEYS.map(([key, meaning]) => (
          <div key={key}>
            <dt>{key}</dt>
            <dd>{meaning}</dd>
          </div>
        ))}
      </dl>
      <p class="note">Every piece fills one cell, and every move can be undone.</p>
    </details>
  );
}
