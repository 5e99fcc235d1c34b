// What the page and a worker tell each other. A worker answers its requests in order.

import type { Options, Progress } from "retrotable";

import type { Source } from "../engine";
import type { jobs } from "./jobs";

export type Job = keyof typeof jobs;
export type Input<Name extends Job> = Parameters<(typeof jobs)[Name]>[1];
export type Output<Name extends Job> = ReturnType<(typeof jobs)[Name]>;

export interface Opening {
  readonly engine: WebAssembly.Module;
  readonly source: Source;
  readonly options: Pick<Options, "exact" | "memory">;
}

export type Request = Opening | { readonly job: Job; readonly input: unknown };

export type Reply =
  | { readonly progress: Progress }
  | { readonly output: unknown }
  /** After a crash, the worker is of no more use. */
  | { readonly failure: string; readonly hasCrashed: boolean };
