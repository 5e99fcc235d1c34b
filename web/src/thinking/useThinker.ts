import { useLayoutEffect, useState } from "preact/hooks";

import type { Source } from "../engine";
import { type Activity, Thinker } from "./thinker";

export interface Thinking {
  readonly thinker: Thinker;
  readonly activity: Activity;
}

/** The gigabytes of the device, where the browser tells. */
const { deviceMemory = 4 } = navigator as { deviceMemory?: number };

/** The bytes that one build stays within. */
export const MEMORY = deviceMemory < 4 ? 200e6 : 500e6;

/** A thinker that lasts as long as its component, whose puzzle must not change. */
export function useThinker(engine: WebAssembly.Module, source: Source, { exact }: { exact: boolean }): Thinking {
  const [activity, setActivity] = useState<Activity>(false);
  const [thinker] = useState(() => new Thinker({ engine, source, options: { exact, memory: MEMORY } }, setActivity));
  useLayoutEffect(() => () => thinker.cancel(), [thinker]);
  return { thinker, activity };
}
