import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

// No imports are given, so the module has no way to a thread, a file or a clock.
const { exports } = (await WebAssembly.instantiate(readFileSync(process.argv[2]))).instance;
assert.equal(exports.look_up(), 7);
assert.equal(exports.build(), 36);
assert.equal(exports.search(), 20 + 48);
assert.equal(exports.gives_up(), 1);
console.log("WebAssembly: 4 passed, 0 failed");
