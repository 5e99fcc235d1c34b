// Prints the page's table: cold starts in Chromium, from a server on this machine. `node bench/page.js SITE`.

import { Solver } from "retrotable";

import { launch, serve } from "../web/tests/browser.js";

const VISITS = 20;
const [browser, server] = await Promise.all([launch(), serve(process.argv[2])]);

async function time(address, shown) {
  const visitor = await browser.newContext();
  const page = await visitor.newPage();
  server.bytes = 0;
  await page.goto(`${server.url}#${new URLSearchParams(address)}`);
  const when = (text) => document.querySelector(".verdict")?.textContent.includes(text) && performance.now();
  const milliseconds = await (await page.waitForFunction(when, shown)).jsonValue();
  await visitor.close();
  return milliseconds;
}

console.log("\n| From a cold start | Median | Slowest | Loaded |\n|---|---|---|---|");
for (const [job, puzzle, shown] of [
  ["The first view, with its moves left", undefined, "No solution is shorter"],
  ["A shortest solution of random knights", "knights", "No solution is shorter"],
  ["A shortest solution of a random 15-puzzle", "4x4", "No solution is shorter"],
  ["A quick solution of a random 24-puzzle", "5x5", "A quick solution"],
]) {
  const solver = await Solver.open(puzzle ?? "eight");
  const times = [];
  for (const board of solver.sample(VISITS, { seed: 1 })) {
    times.push(await time(puzzle ? { puzzle, board: solver.text(board) } : {}, shown));
  }
  const [median, slowest] = [VISITS / 2, -1].map((at) => times.toSorted((a, b) => a - b).at(at) / 1000);
  console.log(`| ${job} | ${median.toFixed(2)} s | ${slowest.toFixed(2)} s | ${Math.round(server.bytes / 1000)} kB |`);
}
await browser.close();
server.close();
