import { useEffect, useState } from "preact/hooks";

import { linkTo } from "../address";
import type { Look } from "../board/look";
import { Picture } from "../board/Tray";
import { Busy } from "../thinking/Busy";
import type { Survey } from "../thinking/jobs";
import { Cancelled } from "../thinking/thinker";
import { MEMORY, useThinker } from "../thinking/useThinker";
import { messageOf } from "../words";
import { Histogram } from "./Histogram";

const LEVEL_COUNTS = [20, 100, 1000];

/** What a definition's table shows, and the files to take away. */
export function Findings({ engine, toml, look }: { engine: WebAssembly.Module; toml: string; look: Look }) {
  const thinking = useThinker(engine, { toml }, { exact: false });
  const { thinker } = thinking;
  const [survey, setSurvey] = useState<Survey>();
  const [problem, setProblem] = useState("");
  const [levels, setLevels] = useState(20);
  const { rules } = look;

  const attempt = (work: Promise<unknown>) => {
    setProblem("");
    work.catch((error: unknown) => setProblem(error instanceof Cancelled ? "" : messageOf(error)));
  };
  const examine = (insist: boolean) => attempt(thinker.ask("survey", insist).then(setSurvey));
  const save = (extension: string) => (content: BlobPart) => download(`${rules.name}.${extension}`, content);
  useEffect(() => examine(false), []);

  const found = survey && "histogram" in survey ? survey : undefined;
  const isTooLarge = survey && "seconds" in survey && survey.seconds === null;
  return (
    <>
      {isTooLarge && (
        <p role="status">
          A table of all its boards does not fit in the {MEMORY / 1e6} MB that this page allows. You can still play it.
          To see the boards near the goal, add a line such as <code>depth = 10</code> above any [section].
        </p>
      )}
      {!found && !isTooLarge && !thinking.activity && (survey || problem === "") && (
        <button onClick={() => examine(true)}>Build its table, which may take a while</button>
      )}
      {found && (
        <>
          <Histogram
            counts={found.histogram}
            isComplete={rules.depth === null || found.histogram.length <= rules.depth}
          />
          <h2>{rules.depth === null ? "The hardest boards" : "The farthest boards in the table"}</h2>
          <div class="hardest">
            {found.hardest.map((board, index) => (
              <a key={index} href={linkTo({ definition: toml, board: rules.text(board) })}>
                <Picture look={look} labels={look.labels(board)} caption="Play" />
              </a>
            ))}
          </div>
        </>
      )}
      <h2>Download</h2>
      <div class="actions">
        <button onClick={() => save("toml")(toml)}>Definition</button>
        <button disabled={!found} onClick={() => attempt(thinker.ask("table", undefined).then(save("rtab")))}>
          Table
        </button>
        <span class="joined">
          <button
            disabled={!found || found.histogram.length === 1}
            onClick={() => attempt(thinker.ask("levels", levels).then(save("jsonl")))}
          >
            Levels
          </button>
          <select
            aria-label="How many levels"
            value={levels}
            onChange={(event) => setLevels(Number(event.currentTarget.value))}
          >
            {LEVEL_COUNTS.map((count) => (
              <option key={count} value={count}>
                {count}
              </option>
            ))}
          </select>
        </span>
      </div>
      <Busy thinking={thinking} />
      <p class="problem" role="alert">
        {problem}
      </p>
    </>
  );
}

function download(name: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
