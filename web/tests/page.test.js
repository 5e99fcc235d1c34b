// The page as people use it. SITE is the folder that `scripts/web` has built.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";

import axe from "axe-core";
import { Solver } from "retrotable";
import { Table } from "retrotable/table";

import { launch, serve } from "./browser.js";

const [browser, server] = await Promise.all([launch(), serve(process.env.SITE)]);
after(() => Promise.all([browser.close(), server.close()]));

const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true };

/** A fresh visitor. The test fails if the page has an error, or asks anything of another place. */
async function visit(context, address = {}, device = {}) {
  const visitor = await browser.newContext({ reducedMotion: "reduce", ...device });
  const page = await visitor.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  visitor.on("request", (request) => request.url().includes(new URL(server.url).origin) || faults.push(request.url()));
  context.after(async () => {
    await visitor.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(`${server.url}#${new URLSearchParams(address)}`);
  return Object.assign(page, {
    cell: (number) => page.locator(`[data-cell="${number}"]`),
    button: (name) => page.getByRole("button", { name, exact: true }),
    shows: (text) => page.locator("main").filter({ hasText: text }).waitFor(),
    board: () => new URLSearchParams(new URL(page.url()).hash.slice(1)).get("board"),
  });
}

async function drag(page, from, to) {
  await page.cell(from).hover();
  await page.mouse.down();
  await page.cell(to).hover();
  await page.mouse.up();
}

test("the first view is under 1 MB, and can be played", async (context) => {
  server.bytes = 0;
  const page = await visit(context);
  await page.shows("18 moves left");
  await page.cell(1).click();
  await page.shows("1 move played");
  assert.ok(server.bytes < 1_000_000, `${server.bytes} bytes`);
});

test("mouse, keys, hint, undo and reload", async (context) => {
  const page = await visit(context, { puzzle: "eight", board: "283104765" });
  await page.shows("4 moves left");
  await page.cell(0).click();
  await page.keyboard.press("ArrowUp");
  await page.shows(/6 up.*5 moves left.*2 wasted/);
  await page.keyboard.press("z");
  await page.button("Hint").click();
  await page.shows("Next: 8 down");
  await drag(page, 1, 4);
  await page.shows("3 moves left");
  await page.reload();
  await page.shows("3 moves left");
  assert.equal(page.board(), "203184765");
  await page.cell(0).focus();
  for (const key of ["Enter", "Shift+ArrowDown", " ", "ArrowLeft"]) {
    await page.keyboard.press(key);
  }
  await page.shows(/Solved!.*In 3 moves, the fewest possible/);
});

test("a solution is watched, and stepped through", async (context) => {
  const page = await visit(context, { puzzle: "knights", view: "solution" });
  await page.shows("7 moves left");
  assert.equal(await page.locator(".board .chessman svg").count(), 24);
  assert.equal(await page.locator("code").textContent(), "4 13 16 7 10 1 12");
  await page.button("Next").click();
  await page.shows("6 moves left");
  await page.button("Back").click();
  await page.shows("7 moves left");
  await page.button("Watch").click();
  await page.shows(/Solved!.*In 7 moves/);
});

test("touch: a piece with two moves, a swap and a turn", async (context) => {
  const page = await visit(context, { puzzle: "guarini" }, PHONE);
  await page.shows("16 moves left");
  await page.cell(0).tap();
  assert.equal(await page.getByRole("gridcell", { name: "can be reached" }).count(), 2);
  await page.cell(7).tap();
  await page.shows(/black knight from 0 to 7.*15 moves left/);

  await page.goto(`${server.url}#puzzle=swap-game&board=213456789`);
  await page.shows("1 move left");
  await page.cell(1).tap();
  await page.cell(0).tap();
  await page.shows("Solved!");

  await page.goto(`${server.url}#puzzle=pancakes&board=321456789`);
  await page.button("flip3").tap();
  await page.shows(/flip3.*Solved!/);
});

test("every puzzle gets a board, follows a hint, reads its own text and fits a phone", async (context) => {
  const page = await visit(context, {}, PHONE);
  const picker = page.getByLabel("Puzzle", { exact: true });
  await picker.waitFor();
  const options = await picker.locator("option").evaluateAll((all) => all.map(({ value, text }) => ({ value, text })));
  assert.ok(options.length >= 18);
  for (const { value, text } of options.reverse()) {
    await picker.selectOption(value);
    await page.waitForFunction((title) => document.title.startsWith(`${title} ·`), text);
    await page.shows(/[1-9]\d* moves left/);
    await page.button("Solve my board").click();
    await page.getByLabel("Type or paste it").press("Enter");
    await page.button("Solve this board").click();
    await page.shows("Next: ");
    await page.button("Next").click();
    await page.shows("1 move played");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width, value);
  }
});

test("a new board has the chosen difficulty", async (context) => {
  const page = await visit(context);
  await page.shows("Exactly 12 moves");
  await page.getByRole("slider").press("End");
  await page.button("New board").click();
  await page.shows("30 moves left");
  assert.equal((await Solver.open("eight")).distance(page.board()), 30);
});

test("a board of one's own: pasted, mistyped, of another puzzle, unsolvable and arranged", async (context) => {
  const page = await visit(context, { view: "enter" });
  const text = page.getByLabel("Type or paste it");
  await text.fill("2 8 3\n1 0 4\n7 6 6");
  await page.shows("the board has 2 of “6”, but needs 1");
  assert.ok(await page.button("Solve this board").isDisabled());
  await text.fill("| 2 | 8 | 3 |\n| 1 |   | 4 |\n| 7 | 6 | 5 |");
  await page.button("Solve this board").click();
  await page.shows(/4 moves left.*Next: 8 down/);

  await page.button("Solve my board").click();
  await drag(page, 0, 1);
  assert.equal(await text.inputValue(), "8 2 3\n1 0 4\n7 6 5");
  await page.button("Solve this board").click();
  await page.getByRole("link", { name: "Solve it for 1 2 3 / 4 5 6" }).click();
  await page.shows(/\d+ moves left/);

  await page.button("Solve my board").click();
  await text.fill("1 2 3 4\n5 6 7 8\n9 10 11 12\n13 15 14 0");
  await page.getByRole("link", { name: "15-puzzle" }).click();
  await page.shows(/No solution.*With 15 and 14 exchanged/);
  await page.button("Exchange them").click();
  await page.shows("This is the goal");
});

test("typed text outlasts a change of puzzle, another view and a late new board", async (context) => {
  const page = await visit(context, { puzzle: "knights" });
  await page.button("Fully shuffled").click();
  await page.button("Solve my board").click();
  await page.getByLabel("Type or paste it").fill("[[1, 2, 3], [4, 0, 4]]");
  await page.getByRole("link", { name: "read it as: 2x3" }).click();
  await page.shows("the board has 2 of “4”");
  await page.button("Make a puzzle").click();
  const editor = page.getByRole("textbox", { name: "Definition" });
  await editor.fill("# mine");
  await page.getByLabel("Start from an example").selectOption("Garden");
  await page.button("Bring back what I wrote").click();
  await page.goBack();
  await page.shows("the board has 2 of “4”");
  await page.goForward();
  assert.equal(await editor.inputValue(), "# mine");
});

test("a random 15-puzzle gets a shortest solution", async (context) => {
  const page = await visit(context, { puzzle: "4x4", board: "13 6 8 12 15 14 0 10 11 7 4 5 9 1 3 2" });
  await page.shows(/57 moves left.*No solution is shorter/);
});

test("a hard board gets a quick solution, and a search can be cancelled while the page goes on", async (context) => {
  const large = await Solver.open("6x6");
  const page = await visit(context, { puzzle: "6x6", board: large.text(large.sample(1, { seed: 1 }).get(0)) });
  await page.shows(/≤ \d+ moves left.*may not be the shortest/);
  await page.button("Search for the shortest").click();
  await page.shows(/Searching: at least \d+ moves/);
  await page.button("Hint").click();
  await page.shows("Next: ");
  await page.button("Cancel").click();
  await page.button("Cancel").waitFor({ state: "detached" });
  await page.button("Search for the shortest").click();
  await page.button("New board").click();
  await page.shows("No solution is shorter");
});

test("a definition: its errors in place, its findings, its files and its link", async (context) => {
  const page = await visit(context, { view: "define" });
  const editor = page.getByRole("textbox", { name: "Definition" });
  await editor.fill('goal = "123\\n450"\nblank = "0"\nmoves = "hop"');
  await page.getByRole("alert").filter({ hasText: "Line 3: “moves”" }).waitFor();
  assert.equal(await page.locator(".at-fault").textContent(), "3");
  await editor.fill('goal = "123\\n450"\nblank = "0"\nmoves = "slide"');
  await page.shows("360 solvable boards, at most 21 moves");

  const saved = async (name) => {
    const [download] = await Promise.all([page.waitForEvent("download"), page.button(name).click()]);
    return readFileSync(await download.path());
  };
  const table = await Table.open(await saved("Table"));
  const levels = (await saved("Levels")).toString().trim().split("\n").map(JSON.parse);
  assert.equal(levels.length, 20);
  assert.deepEqual(
    [...table.distances(levels.map((level) => level.board))],
    levels.map((level) => level.distance),
  );

  await page.reload();
  await page.getByRole("link", { name: "Play: 4 5 empty; 1 2 3" }).click();
  await page.shows("21 moves left");
  await page.reload();
  await page.shows("21 moves left");

  await page.button("Make a puzzle").click();
  await editor.fill('goal = "abcd\\nefgh\\nijkl\\nmno."\nblank = "."\nmoves = "slide"');
  await page.shows("does not fit in the");
  await editor.fill('goal = "abcd\\nefgh\\nijkl\\nmno."\nblank = "."\nmoves = "slide"\ndepth = 10');
  await page.shows("3,754 boards within 10 moves");
});

test("whatever an address holds stays text", async (context) => {
  const markup = "<img/src=x/onerror=alert(1)>";
  const definition = `name = "${markup}"\ngoal = "<b> __proto__ <i>"\n[turns]\n"<u>" = [[0, 1, 2]]`;
  const page = await visit(context, { definition, view: "solution" });
  await page.shows("1 move left");
  await page.shows(markup);
  await page.shows("__proto__");
  assert.equal(await page.locator("main :is(img, b, i, u)").count(), 0);
  for (const address of [{ puzzle: markup }, { definition: markup }, { board: markup }, { puzzle: "999x999" }]) {
    await page.goto("about:blank");
    await page.goto(`${server.url}#${new URLSearchParams(address)}`);
    await page.shows(/in this address cannot be.*\d+ moves left/s);
    assert.equal(await page.locator("main img").count(), 0);
  }
});

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds no barrier, in ${colorScheme}`, async (context) => {
    for (const [address, ready] of [
      [{ view: "solution" }, "Exactly"],
      [{ puzzle: "knights" }, "Exactly"],
      [{ puzzle: "cube" }, "No solution is shorter"],
      [{ view: "enter" }, "Or arrange it"],
      [{ view: "define" }, "solvable boards"],
    ]) {
      const page = await visit(context, address, { colorScheme });
      await page.shows(ready);
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run());
      assert.deepEqual(
        violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
        [],
      );
    }
  });
}
