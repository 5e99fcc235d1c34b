// Takes the README's picture: `node web/tests/screenshot.js SITE FILE`.

import { launch, serve } from "./browser.js";

const [site, path] = process.argv.slice(2);
const [browser, server] = await Promise.all([launch(), serve(site)]);
const page = await browser.newPage({ viewport: { width: 1060, height: 820 }, reducedMotion: "reduce" });
await page.goto(`${server.url}#puzzle=knights&view=solution`);
await page.getByText("Exactly").waitFor();
await page.getByRole("button", { name: "Next" }).click();
await page.getByText("1 move played").waitFor();
await page.screenshot({ path });
await browser.close();
server.close();
