// From an address to what the page shows.

import type { Board } from "retrotable";

import type { Address } from "./address";
import { Look } from "./board/look";
import { type Entry, entryOf, FIRST, sourceOf } from "./catalogue";
import { open, type Source } from "./engine";
import { messageOf } from "./words";

export interface Visit extends Entry {
  /** Unless it is a definition. */
  readonly name?: string;
  readonly source: Source;
  readonly look: Look;
  readonly board?: Board;
  /** What was wrong with the address. */
  readonly problem?: string;
}

/** What cannot be opened is left out, and named as the problem. */
export async function visit({ puzzle = FIRST, definition, board }: Address): Promise<Visit> {
  const source = definition === undefined ? sourceOf(puzzle) : { toml: definition };
  let look: Look;
  try {
    look = new Look(await open(source));
  } catch (error) {
    return { ...(await visit({})), problem: `The puzzle in this address cannot be opened. ${messageOf(error)}` };
  }
  const entry: Entry = definition === undefined ? entryOf(puzzle) : { title: look.rules.name, about: "" };
  const found = { ...entry, name: definition === undefined ? puzzle : undefined, source, look };
  const text = board ?? entry.start;
  try {
    return { ...found, board: text === undefined ? undefined : look.rules.parse(text) };
  } catch (error) {
    return { ...found, problem: `The board in this address cannot be read. ${messageOf(error)}` };
  }
}
