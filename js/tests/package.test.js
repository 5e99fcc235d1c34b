// The packed file, in an empty project.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { build } from "vite";

import { launch, serve } from "../../web/tests/browser.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
const project = mkdtempSync(join(tmpdir(), "retrotable-"));
const run = (program, ...words) => execFileSync(program, words, { cwd: project, encoding: "utf8" });
const write = (name, text) => writeFileSync(join(project, name), text);
after(() => rmSync(project, { recursive: true }));

write("package.json", '{ "type": "module" }');
run("npm", "install", "--offline", run("npm", "pack", "--silent", "--ignore-scripts", join(root, "js")).trim());
cpSync(join(root, "data/eight.rtab"), join(project, "eight.rtab"));

test("the manual's examples print what they say", () => {
  let examples = 0;
  for (const page of ["js/README.md", "docs/javascript.md", "docs/games.md"]) {
    for (const [, code] of readFileSync(join(root, page), "utf8").matchAll(/^```js\n(.*?)^```/gms)) {
      const said = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, line]) => `${line}\n`).join("");
      write("example.js", code);
      assert.equal(run("node", "example.js"), said, page);
      examples++;
    }
  }
  assert.ok(examples >= 4);
});

test("the types hold under strict checks", () => {
  write(
    "typed.ts",
    `import { type Move, type Puzzle, Solver } from "retrotable";
    import { Table } from "retrotable/table";
    const puzzles: Puzzle[] = [await Solver.open("eight", { exact: true }), await Table.open(new Uint8Array())];
    export const moves: (Move[] | null)[] = puzzles.map((puzzle) => puzzle.solve(puzzle.goal()));
    // @ts-expect-error A table builds nothing.
    (await Table.open(new Uint8Array())).build();`,
  );
  assert.equal(
    run(join(root, "node_modules/.bin/tsc"), "--strict", "--noEmit", "--module", "nodenext", "typed.ts"),
    "",
  );
});

test("the table entry is at most 200 kB gzipped", () => {
  const folder = join(project, "node_modules/retrotable");
  const files = new Set([join(folder, "dist/table.js")]);
  for (const file of files) {
    const text = file.endsWith(".js") ? readFileSync(file, "utf8") : "";
    for (const [, path] of text.matchAll(/(?:from |new URL\()["'](\.[^"']+)/g)) {
      files.add(join(dirname(file), path));
    }
  }
  const bytes = [...files].reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  assert.ok(bytes > 100_000 && bytes <= 200_000, `${bytes} bytes`);
});

test("a browser takes it as it is, and from a bundler", async (context) => {
  const html = (solver, table) => `<!doctype html><script type="module">
    import { Solver } from "${solver}";
    import { Table } from "${table}";
    const solver = await Solver.open("eight");
    const table = await Table.open(solver.build("compact"));
    document.body.textContent = "moves: " + table.distance("283104765");
  </script>`;
  write("plain.html", html("./node_modules/retrotable/dist/index.js", "./node_modules/retrotable/dist/table.js"));
  write("index.html", html("retrotable", "retrotable/table"));
  await build({ root: project, base: "./", logLevel: "error" });
  const [browser, server] = await Promise.all([launch(), serve(project)]);
  context.after(() => Promise.all([browser.close(), server.close()]));
  for (const path of ["plain.html", "dist/"]) {
    const page = await browser.newPage();
    await page.goto(server.url + path);
    assert.equal(await page.getByText("moves").textContent(), "moves: 4");
  }
});
