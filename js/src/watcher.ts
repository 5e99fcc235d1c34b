import * as checks from "./checks.js";

/** Slow work that is under way. */
export type Progress =
  | { readonly kind: "building"; readonly table: string; readonly fraction: number }
  | { readonly kind: "searching"; readonly bound: number };

const MILLISECONDS_APART = 50;

/** @internal Passes on some of what the WebAssembly reports. An exception must not unwind through that. */
export class Watcher {
  #table = "";
  #toldAt = -Infinity;
  #isTelling = false;
  #thrown: unknown[] = [];

  constructor(private readonly onProgress?: (progress: Progress) => unknown) {}

  /** Runs a call, and throws what the listener threw during it. */
  around<Answer>(call: () => Answer): Answer {
    if (this.#isTelling) {
      checks.refuse("a solver cannot be used from its own `onProgress`");
    }
    try {
      return call();
    } catch (error) {
      throw this.#thrown.length > 0 ? this.#thrown.pop() : error;
    }
  }

  starts_building(table: string): boolean {
    this.#table = table;
    this.#toldAt = -Infinity;
    return this.builds(0);
  }

  builds(fraction: number): boolean {
    return this.#tell({ kind: "building", table: this.#table, fraction });
  }

  searches(bound: number): boolean {
    return this.#tell({ kind: "searching", bound });
  }

  #tell(progress: Progress): boolean {
    if (!this.onProgress || this.#thrown.length > 0 || performance.now() - this.#toldAt < MILLISECONDS_APART) {
      return true;
    }
    this.#toldAt = performance.now();
    this.#isTelling = true;
    try {
      return this.onProgress(progress) !== false;
    } catch (error) {
      this.#thrown.push(error);
      return false;
    } finally {
      this.#isTelling = false;
    }
  }
}
