import { useEffect, useState } from "preact/hooks";
import { RetrotableError } from "retrotable";

import { amendAddress, linkTo, readAddress } from "../address";
import { Look } from "../board/look";
import { Goals } from "../board/Tray";
import { entryOf, EXAMPLES } from "../catalogue";
import { messageOf, open } from "../engine";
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

/** Where a definition is written and examined. */
export function Studio({ engine }: { engine: WebAssembly.Module }) {
  const [draft, setDraft] = useState(() => readAddress().draft ?? readAddress().definition ?? FIRST_DRAFT);
  const [fault, setFault] = useState<Fault>();
  /** The last draft that had no fault. */
  const [valid, setValid] = useState<{ toml: string; look: Look }>();

  const check = async () => {
    amendAddress({ draft: draft === FIRST_DRAFT ? undefined : draft });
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
            onChange={(event) => setDraft(EXAMPLES.get(event.currentTarget.value) ?? draft)}
          >
            <option value="">Start from…</option>
            {[...EXAMPLES.keys()].map((name) => (
              <option key={name} value={name}>
                {entryOf(name).title}
              </option>
            ))}
          </select>
        </div>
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
