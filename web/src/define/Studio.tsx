import { useEffect, useState } from "preact/hooks";
import { RetrotableError } from "retrotable";

import { linkTo } from "../address";
import { Look } from "../board/look";
import { Goals } from "../board/Tray";
import { entryOf, EXAMPLES } from "../catalogue";
import { open } from "../engine";
import { useKept } from "../useKept";
import { messageOf } from "../words";
import { Editor, type Fault } from "./Editor";
import { Findings } from "./Findings";
import { Keys } from "./Keys";

const FIRST_DRAFT = `# Change anything, and see what it makes.
name = "my puzzle"
goal = """
rrgg
bb.y
"""
blank = "."
moves = "slide"  # or "king"
`;
const PAUSE_MILLISECONDS = 250;

/** Where a definition is written and examined. `definition` is the one that is being played, if any. */
export function Studio({ engine, definition }: { engine: WebAssembly.Module; definition: string | undefined }) {
  const [kept, setDraft] = useKept("definition");
  const draft = kept ?? definition ?? FIRST_DRAFT;
  const starts = new Map([...EXAMPLES].map(([name, toml]) => [entryOf(name).title, toml]));
  /** What was there before the last start from another text. */
  const [replaced, setReplaced] = useState<string>();
  if (definition !== undefined) {
    starts.set("The puzzle being played", definition);
  }
  const startFrom = (title: string) => {
    if (![...starts.values()].includes(draft)) {
      setReplaced(kept);
    }
    setDraft(starts.get(title) ?? draft);
  };
  const bringBack = () => {
    setDraft(replaced);
    setReplaced(undefined);
  };
  const [fault, setFault] = useState<Fault>();
  /** The last draft that had no fault. */
  const [valid, setValid] = useState<{ toml: string; look: Look }>();

  const check = async () => {
    try {
      setValid({ toml: draft, look: new Look(await open({ toml: draft })) });
      setFault(undefined);
    } catch (error) {
      setFault({ message: messageOf(error), line: error instanceof RetrotableError ? error.line : undefined });
    }
  };
  useEffect(() => {
    const timer = setTimeout(() => void check(), valid || fault ? PAUSE_MILLISECONDS : 0);
    return () => clearTimeout(timer);
  }, [draft]);

  return (
    <div class="studio">
      <section class="card" aria-label="Definition">
        <div class="heading">
          <h2>Definition</h2>
          <select
            aria-label="Start from an example"
            value=""
            onChange={(event) => startFrom(event.currentTarget.value)}
          >
            <option value="">Start from…</option>
            {[...starts.keys()].map((title) => (
              <option key={title}>{title}</option>
            ))}
          </select>
        </div>
        {replaced !== undefined && <button onClick={bringBack}>Bring back what I wrote</button>}
        <Editor text={draft} fault={fault} onText={setDraft} />
        <Keys />
      </section>
      {valid && (
        <section class={`card findings ${fault ? "stale" : ""}`} aria-label="Your puzzle" inert={fault !== undefined}>
          <div class="heading">
            <Goals look={valid.look} />
            <a class="button primary" href={linkTo({ definition: valid.toml })}>
              Play it
            </a>
          </div>
          <Findings key={valid.toml} engine={engine} toml={valid.toml} look={valid.look} />
        </section>
      )}
    </div>
  );
}
