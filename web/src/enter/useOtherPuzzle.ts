import { useEffect, useState } from "preact/hooks";
import { RetrotableError, Solver } from "retrotable";

import { entryOf } from "../catalogue";

export interface Other {
  readonly name: string;
  readonly title: string;
  /** As one line. Without it, the text has only the puzzle's shape. */
  readonly board?: string;
  readonly isSolvable?: boolean;
}

const USUAL = ["3x3", "eight", "4x4", "5x5", "knights"];

/** The built-in puzzle, other than `own`, that some text fits best. */
export function useOtherPuzzle(text: string, own: string | undefined, blank?: string): Other | undefined {
  const [found, setFound] = useState<{ text: string; other: Other | undefined }>();
  useEffect(() => {
    const size = sizeOf(text);
    const names = text.trim() === "" ? [] : [...USUAL, size].filter((name) => name !== own);
    void Promise.all(names.map((name) => read(text, name, blank))).then((all) => {
      const fitting = all.find((other) => other?.isSolvable) ?? all.find((other) => other?.board);
      setFound({ text, other: fitting ?? all.find((other) => other?.name === size) });
    });
  }, [text, own, blank]);
  return found?.text === text ? found.other : undefined;
}

/** A guess, which the reader then checks: the rows that are as long as the last, or one row as a square. */
function sizeOf(text: string): string {
  const rows = text.split(/[\n/;]|\]\s*,?\s*\[/).map((row) => row.match(/[\p{L}\p{N}_*]+/gu) ?? []);
  const lengths = rows.map((words) => (words.length === 1 ? words.join("").length : words.length)).filter(Boolean);
  const columns = lengths.at(-1) ?? 0;
  const count = lengths.filter((length) => length === columns).length;
  return count > 1 ? `${count}x${columns}` : `${Math.sqrt(columns)}x${Math.sqrt(columns)}`;
}

async function read(text: string, name: string, blank: string | undefined): Promise<Other | undefined> {
  let rules: Solver | undefined;
  const other = { name, title: entryOf(name).title };
  try {
    rules = await Solver.open(name);
    const [board] = rules.parseAll(text, { blank });
    return board && { ...other, board: rules.text(board), isSolvable: rules.solvability(board) === true };
  } catch (error) {
    if (error instanceof RetrotableError) {
      return rules && other;
    }
    throw error;
  } finally {
    rules?.close();
  }
}
