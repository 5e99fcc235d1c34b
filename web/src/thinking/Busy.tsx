import { useEffect, useState } from "preact/hooks";

import type { Activity } from "./thinker";
import type { Thinking } from "./useThinker";

/** Work that ends sooner is not shown. */
const NOTICED_MILLISECONDS = 300;

/** The progress of slow work, and a way to cancel it. */
export function Busy({ thinking: { thinker, activity } }: { thinking: Thinking }) {
  const isBusy = activity !== false;
  const [isNoticed, setNoticed] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setNoticed(isBusy), isBusy ? NOTICED_MILLISECONDS : 0);
    return () => clearTimeout(timer);
  }, [isBusy]);

  if (!isBusy || !isNoticed) {
    return null;
  }
  const isBuilding = activity !== true && activity.kind === "building";
  return (
    <div class="busy">
      <label>
        {inWords(activity)}
        {isBuilding ? <progress key="known" value={activity.fraction} /> : <progress key="unknown" />}
      </label>
      <button onClick={() => thinker.cancel()}>Cancel</button>
    </div>
  );
}

function inWords(activity: Activity): string {
  if (typeof activity === "boolean") {
    return "Thinking…";
  }
  return activity.kind === "building" ? `Building ${activity.table}…` : `Searching: at least ${activity.bound} moves…`;
}
