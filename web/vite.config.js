import { gzipSync } from "node:zlib";

import { defineConfig } from "vite";

/** Gzips the WebAssembly, so that the first view is small on a server that compresses nothing. `engine.ts` unpacks it. */
const packedWasm = {
  name: "packed-wasm",
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle).filter((file) => file.fileName.endsWith(".packed"))) {
      file.source = gzipSync(file.source, { level: 9 });
    }
  },
};

const output = {
  assetFileNames: ({ names }) => `assets/[name]-[hash]${names[0].endsWith(".wasm") ? ".packed" : "[extname]"}`,
};

export default defineConfig({
  base: "./",
  plugins: [packedWasm],
  build: { assetsInlineLimit: 0, rolldownOptions: { output } },
  worker: { format: "es", rolldownOptions: { output } },
});
