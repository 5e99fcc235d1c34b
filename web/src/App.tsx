import { useEffect, useRef, useState } from "preact/hooks";

import { advanceAddress, amendAddress, linkTo, readAddress } from "./address";
import { entryOf, NAMES } from "./catalogue";
import { Studio } from "./define/Studio";
import { type Visit, visit } from "./visit";
import { Workspace } from "./Workspace";

const VIEWS = [
  ["play", "Play"],
  ["enter", "Solve my board"],
  ["define", "Make a puzzle"],
] as const;

export function App({ engine }: { engine: WebAssembly.Module }) {
  const [shown, setShown] = useState<{ visit: Visit; number: number }>();
  const [view, setView] = useState("play");

  useEffect(() => {
    const follow = async () => {
      const address = readAddress();
      const found = await visit(address);
      setShown((last) => ({ visit: found, number: (last?.number ?? 0) + 1 }));
      setView(address.view ?? "play");
      document.title = `${found.title} · retrotable`;
    };
    addEventListener("hashchange", () => void follow());
    void follow();
  }, []);

  if (!shown) {
    return null;
  }
  const tab = tabOf(view);
  const show = (next: string) => {
    const change = tabOf(next) === tab ? amendAddress : advanceAddress;
    change({ view: next === "play" ? undefined : next });
    setView(next);
  };
  const dismiss = () => setShown({ ...shown, visit: { ...shown.visit, problem: undefined } });
  return (
    <>
      <header>
        <h1>
          <a href="#">
            <img src="icon.svg" alt="" width="26" height="26" />
            retrotable
          </a>
        </h1>
        <nav aria-label="What to do">
          {VIEWS.map(([name, title]) => (
            <button key={name} aria-current={tab === name ? "page" : undefined} onClick={() => show(name)}>
              {title}
            </button>
          ))}
        </nav>
      </header>
      <main>
        {shown.visit.problem && (
          <p class="problem" role="alert">
            {shown.visit.problem}{" "}
            <button class="quiet" onClick={dismiss}>
              Dismiss
            </button>
          </p>
        )}
        {tab === "define" ? (
          <Studio engine={engine} definition={readAddress().definition} />
        ) : (
          <Picker visit={shown.visit} view={tab} />
        )}
        <Workspace key={shown.number} engine={engine} visit={shown.visit} view={view} onView={show} />
      </main>
      <footer>Every answer is worked out on this device. Nothing is sent anywhere.</footer>
    </>
  );
}

function tabOf(view: string): string {
  return view === "enter" || view === "define" ? view : "play";
}

function Picker({ visit: { name, title, about }, view }: { visit: Visit; view: string }) {
  const isByKeyboard = useRef(false);
  const choose = (select: HTMLSelectElement) => {
    location.hash = linkTo({ puzzle: select.value, view: view === "play" ? undefined : view });
    // The arrows should then slide tiles, and not choose again.
    if (!isByKeyboard.current) {
      select.blur();
    }
  };
  return (
    <div class="picker">
      <select
        aria-label="Puzzle"
        value={name ?? ""}
        onPointerDown={() => (isByKeyboard.current = false)}
        onKeyDown={() => (isByKeyboard.current = true)}
        onChange={(event) => choose(event.currentTarget)}
      >
        {!NAMES.includes(name ?? "") && <option value={name ?? ""}>{title}</option>}
        {NAMES.map((other) => (
          <option key={other} value={other}>
            {entryOf(other).title}
          </option>
        ))}
      </select>
      <p>{about}</p>
    </div>
  );
}
