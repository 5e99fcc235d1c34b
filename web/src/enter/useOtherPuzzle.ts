import { useEffect, useState } from "preact/hooks";
import { RetrotableError, Solver } from "retrotable";

import { entryOf } from "../catalogue";

export interface Other {
  readonly name: string;
  readonly title: string;
  /** As one line. */
  readonly board: string;
}

const USUAL = ["3x3", "eight", "4x4", "5x5", "knights"];

/** A built-in puzzle, other than `own`, that some text is a board of. One in which it can be solved comes first. */
export function useOtherPuzzle(text: string, own: string | undefined): Other | undefined {
  const [found, setFound] = useState<{ text: string; other: Other | undefined }>();
  useEffect(() => {
    const names = text.trim() === "" ? [] : [...USUAL, ...sizesOf(text)].filter((name) => name !== own);
    void Promise.all(names.map((name) => read(text, name))).then((all) => {
      setFound({ text, other: all.find((other) => other?.isSolvable) ?? all.find(Boolean) });
    });
  }, [text, own]);
  return found?.text === text ? found.other : undefined;
}

/** By its last rows, and as a square. */
function sizesOf(text: string): string[] {
  const rows = text.split("\n").map((line) => line.match(/\d+/g)?.length ?? 0);
  const columns = rows.findLast((count) => count > 0) ?? 0;
  const side = Math.round(Math.sqrt(rows.reduce((sum, count) => sum + count, 0)));
  return [`${rows.filter((count) => count === columns).length}x${columns}`, `${side}x${side}`];
}

async function read(text: string, name: string): Promise<(Other & { isSolvable: boolean }) | undefined> {
  let rules: Solver | undefined;
  try {
    rules = await Solver.open(name);
    const [board] = rules.parseAll(text);
    return (
      board && {
        name,
        title: entryOf(name).title,
        board: rules.text(board),
        isSolvable: rules.solvability(board) === true,
      }
    );
  } catch (error) {
    if (error instanceof RetrotableError) {
      return undefined;
    }
    throw error;
  } finally {
    rules?.close();
  }
}
