/** The WebAssembly: where to fetch it, its bytes, or the compiled module. */
export type Wasm = string | URL | Response | BufferSource | WebAssembly.Module;

interface Node {
  process?: { getBuiltinModule?(name: "node:fs/promises"): { readFile(url: URL): Promise<BufferSource> } };
}

/** @internal A function that loads a module once. After a failure, it tries again. */
export function loader(
  start: (options: { module_or_path: Wasm }) => Promise<unknown>,
  usual: () => URL,
): (wasm?: Wasm) => Promise<void> {
  let loading: Promise<unknown> | undefined;
  return async (wasm) => {
    loading ??= readable(wasm ?? usual()).then((module_or_path) => start({ module_or_path }));
    try {
      await loading;
    } catch (error) {
      loading = undefined;
      throw error;
    }
  };
}

/** Node's `fetch` takes no files. An import of its module would upset bundlers. */
function readable(wasm: Wasm): Promise<Wasm> {
  const files = (globalThis as Node).process?.getBuiltinModule?.("node:fs/promises");
  return files && wasm instanceof URL && wasm.protocol === "file:" ? files.readFile(wasm) : Promise.resolve(wasm);
}
