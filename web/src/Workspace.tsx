import type { Board } from "retrotable";

import { Enter } from "./enter/Enter";
import { Play } from "./play/Play";
import { useGame } from "./play/useGame";
import { useThinker } from "./thinking/useThinker";
import type { Visit } from "./visit";

interface Props {
  engine: WebAssembly.Module;
  visit: Visit;
  view: string;
  onView: (view: string) => void;
}

/** One puzzle's game and tables, which last while other views are open. */
export function Workspace({ engine, visit, view, onView }: Props) {
  const thinking = useThinker(engine, visit.source, { exact: true });
  const game = useGame(visit, thinking.thinker);
  if (view === "define") {
    return null;
  }
  if (view === "enter") {
    const solve = (board: Board) => {
      game.begin(board);
      onView("solution");
    };
    return <Enter visit={visit} start={game.frame} onSolve={solve} />;
  }
  return (
    <Play
      visit={visit}
      game={game}
      thinking={thinking}
      showsSolution={view === "solution"}
      onShowSolution={(shows) => onView(shows ? "solution" : "play")}
    />
  );
}
