import { useState } from "preact/hooks";

/** Typed text that outlasts a reload and other views, for as long as the tab is open. It is no part of a link. */
export function useKept(key: string): [string | undefined, (text: string | undefined) => void] {
  const [text, setText] = useState(() => stored((storage) => storage.getItem(key)) ?? undefined);
  const keep = (next: string | undefined) => {
    setText(next);
    stored((storage) => (next === undefined ? storage.removeItem(key) : storage.setItem(key, next)));
  };
  return [text, keep];
}

/** A browser may refuse its storage, and the text then lasts as long as its view. */
function stored<Answer>(use: (storage: Storage) => Answer): Answer | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}
