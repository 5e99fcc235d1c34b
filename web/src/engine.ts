// The WebAssembly, which the page compiles once and hands to its workers.

import { load, type Options, Solver } from "retrotable";
import packed from "retrotable/solver.wasm?url";

/** A built-in puzzle, or a definition. */
export type Source = { readonly name: string } | { readonly toml: string };

export async function fetchEngine(): Promise<WebAssembly.Module> {
  const response = await fetch(packed);
  if (!response.ok || !response.body) {
    throw new Error(`the solver could not be fetched (${response.status})`);
  }
  const unpacked = response.body.pipeThrough(new DecompressionStream("gzip"));
  const engine = await WebAssembly.compileStreaming(
    new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }),
  );
  await load(engine);
  return engine;
}

export function open(source: Source, options?: Options): Promise<Solver> {
  return "name" in source ? Solver.open(source.name, options) : Solver.define(source.toml, options);
}
