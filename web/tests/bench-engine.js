// The page's engine beside the native one on one thread, in turns. `docs/performance.md` has the figures.

import { readdirSync } from "node:fs";

import { Site, median, siteFolder } from "./harness.js";

const [ROUNDS, GENERATIONS] = [9, 2000];

/** Times the turns in which a link's generations are skipped. */
async function inBrowser([folder, query]) {
  const { Opening } = await import(`./${folder}/lifecity.js`);
  const timed = (skip) => {
    const [opening, began] = [Opening.read(`${query}&skip=${skip}`, false), performance.now()];
    while (!opening.work());
    opening.free();
    return (performance.now() - began) / 1000;
  };
  return timed;
}

const site = await Site.start("none");
const page = await site.browser.newPage();
await page.goto(`${site.address}?size=1`);
// With no graphics the page stops there, which leaves its program loaded and the processor free.
await page.locator("dialog[open]").waitFor();
const folder = readdirSync(siteFolder).find((name) => name.startsWith("lifecity-"));
const timed = await page.evaluateHandle(inBrowser, [folder, "seed=1&size=1024&border=infinite"]);
const rounds = [];
for (let round = 0; round < ROUNDS; round++) {
  // Sowing is left out, as the native figure leaves it out.
  const wasm = await timed.evaluate((timed, generations) => timed(generations) - timed(0), GENERATIONS);
  const words = `sim --seed 1 --size 1024 --border infinite --threads 1 -g ${GENERATIONS} --json`;
  rounds.push({ wasm, native: JSON.parse(site.native(words, "release")).seconds });
}
const milliseconds = (side) => (median(rounds.map((round) => round[side])) * 1000).toFixed(1);
const ratio = median(rounds.map(({ wasm, native }) => wasm / native)).toFixed(2);
console.log(`1024² soup, 2,000 generations, in Chromium ${site.browser.version()}`);
console.log(`  wasm ${milliseconds("wasm")} ms; native on one thread ${milliseconds("native")} ms; ${ratio}×`);
await site.stop();
