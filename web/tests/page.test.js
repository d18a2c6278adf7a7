// What does not depend on the backend: loading, failures, phones, iframes and resting.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";

import { PHONE, Site, Tab, eventually, siteFolder } from "./harness.js";

const SMALL = "seed=1&size=20&quality=low";

/** Where the first answer to the offer of a rescue copy is. */
const OPEN_RESCUED = [190, 350];
const RUN_ON_A_PHONE = [48, 798];

let site;
before(async () => (site = await Site.start("webgl2")));
after(() => site.stop());

const canvasSize = (tab) => tab.view.locator("canvas").evaluate((canvas) => `${canvas.width}x${canvas.height}`);

/** Counts the frames and the turns that the page asks for. */
function countWork() {
  window.work = 0;
  for (const [owner, name] of [
    [window, "requestAnimationFrame"],
    [MessagePort.prototype, "postMessage"],
  ]) {
    const call = owner[name];
    owner[name] = function (...values) {
      window.work += 1;
      return call.apply(this ?? window, values);
    };
  }
}

async function isAtRest(tab) {
  const before = await tab.view.evaluate(() => window.work);
  await sleep(1500);
  return before > 0 && before === (await tab.view.evaluate(() => window.work));
}

test("the site is at most 4 MB gzipped", () => {
  const files = readdirSync(siteFolder, { recursive: true }).filter((name) => name.includes("."));
  const bytes = files.reduce((sum, name) => sum + gzipSync(readFileSync(join(siteFolder, name))).length, 0);
  assert.ok(files.some((name) => name.endsWith(".wasm")) && bytes <= 4_000_000, `${bytes}`);
});

test("a title, a picture and a bar come before the program, and a message if that never does", async (t) => {
  const tab = await site.tab(t);
  const { promise: asked, resolve } = withResolvers();
  await tab.page.route("**/*.wasm", resolve);
  await tab.go("");
  const program = await asked;
  assert.ok(await tab.page.getByRole("heading", { name: "lifecity" }).isVisible());
  assert.ok(await tab.page.getByRole("progressbar", { name: "Loading…" }).isVisible());
  assert.ok(await tab.page.locator("#curtain img").evaluate((picture) => picture.naturalWidth > 0));
  await program.fulfill({ status: 404 });
  await tab.asks(/did not load.*404/s);
});

function withResolvers() {
  let resolve;
  return { promise: new Promise((given) => (resolve = given)), resolve };
}

test("a bad link gets its message as text, and fetches nothing", async (t) => {
  const tab = await site.tab(t);
  for (const [query, message] of [
    ["size=huge", /size=huge: use N or WxH/],
    ["size=32768", /needs [\d.]+G at generation 0, more than max-memory 256M/],
    ["pattern=http://other.invalid/a.rle", /a link can't fetch one/],
    ["terrain=//other.invalid/a.png", /a link can't name a file/],
    ["cells=H4sIAAAA", /damaged or cut off/],
    ["seed=<img src=//other.invalid>", /seed=<img src=\/\/other.invalid>: use a whole number/],
  ]) {
    await tab.go(query);
    await tab.asks(message);
    assert.equal(await tab.page.locator("dialog img").count(), 0);
  }
  await tab.page.getByText("Open a random city").click();
  await tab.title(/generation/);

  await tab.go("pattern=mine.rle");
  await tab.asks(/Drop its file on the page/);
  await tab.drop({ "mine.rle": "x = 2, y = 2\n2o$2o!" });
  await tab.title(/population 4 /);
  assert.equal(await tab.page.locator("dialog[open]").count(), 0);
});

test("a browser with no graphics is told so", async (t) => {
  const blind = await Site.start("none");
  const tab = await blind.tab(t);
  t.after(() => blind.stop());
  await tab.go(SMALL);
  await tab.asks(/can’t draw the city.*WebGPU or WebGL2/s);
});

test("it answers while it skips, loads and runs at max", async (t) => {
  const tab = await site.tab(t);
  await tab.go("pattern=gosper-gun&skip=1000000000000&engine=tiles&speed=max&quality=low");
  await tab.page.getByText("Start from here").click();
  const started = await tab.generation();
  await eventually(async () => (await tab.generation()) > started, "it to run");
  await tab.press("Space");
  await tab.title(/paused/);

  const reached = await tab.generation();
  for (const scene of [
    'pattern = "gosper-gun"\nskip = 1000000000000\nengine = "tiles"',
    'size = 8000\nterrain = "hills"\nsea-level = 1',
  ]) {
    await tab.drop({ "endless.toml": scene });
    await sleep(1000);
    await tab.press("Escape");
  }
  await tab.press(".");
  await tab.rests(reached + 1, "\\d+");
});

test("a city that is too large for a link is offered as a file", async (t) => {
  const tab = await site.tab(t);
  await tab.open(`${SMALL}&paused`);
  site.native("sim --seed 2 -o soup.rle");
  await tab.drop({ "soup.rle": site.read("soup.rle") });
  await tab.rests(0, site.summary("soup.rle").population);
  await tab.press("l");
  await tab.asks(/too large for a link/);
  const city = await tab.download(() => tab.page.getByText("Download the city").click());
  assert.equal(site.summary(city).population, site.summary("soup.rle").population);
});

test("it rests when paused or hidden, and offers a drawing again once its tab has ended", async (t) => {
  const tab = await site.tab(t, { reducedMotion: "reduce" });
  const setHidden = (value) =>
    tab.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await tab.page.addInitScript(countWork);
  await tab.open("density=0&view=0,90,40,0,0&quality=low&hide=panel");
  await tab.rests(0, 0);
  await eventually(() => isAtRest(tab), "it to rest");
  await tab.press("d");
  await tab.drag([308, 200], [332, 200]);
  await tab.rests(0, 3);

  await tab.press("Space");
  await eventually(async () => (await tab.generation()) > 0, "it to run");
  assert.ok(!(await isAtRest(tab)));
  await setHidden(true);
  await eventually(() => isAtRest(tab), "it to rest");
  const hiddenAt = await tab.generation();
  await setHidden(false);
  await eventually(async () => (await tab.generation()) > hiddenAt + 5, "it to run on");

  // Another tab leaves the copy alone while its owner lives.
  const next = new Tab(site, await tab.page.context().newPage());
  const offer = () =>
    next.page.evaluate(async () => {
      const { leftCopy } = await import(new URL("rescue.js", document.querySelector("script").src));
      return (await leftCopy())?.name;
    });
  await next.open("size=9&quality=low&hide=panel");
  assert.equal(await offer(), undefined);
  await tab.page.close();
  await eventually(offer, "the copy to be left");
  await next.open("size=9&quality=low&hide=panel");
  await eventually(async () => {
    await next.page.mouse.click(...OPEN_RESCUED);
    return /population 3 - paused/.test(await next.page.title());
  }, "the offer");
  await eventually(async () => !(await offer()), "the copy to be taken over");
  await next.press("r");
  await next.rests(0, 3);
  assert.deepEqual(next.faults, []);
});

test("on a phone it is sharp, follows a turn, and answers fingers", async (t) => {
  const tab = await site.tab(t, PHONE);
  const session = await tab.page.context().newCDPSession(tab.page);
  const gesture = async (...moments) => {
    for (const [index, places] of [...moments, []].entries()) {
      const type = index === 0 ? "touchStart" : places.length ? "touchMove" : "touchEnd";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map(([x, y], id) => ({ x, y, id })) });
    }
  };
  const view = async () => {
    await tab.settledPixels();
    return new URL(await tab.copy("l")).searchParams.get("view").split(",").map(Number);
  };
  await tab.open(`${SMALL}&paused&view=0,90,40,0,0`);
  assert.equal(await canvasSize(tab), "585x1266");
  for (const state of [/generation [1-9]\d* .* fps/, /paused/]) {
    await tab.page.touchscreen.tap(...RUN_ON_A_PHONE);
    await tab.title(state);
  }

  await gesture([[145, 422], [245, 422]], [[120, 472], [270, 472]], [[95, 522], [295, 522]]); // prettier-ignore
  const [, , distance, x, y] = await view();
  assert.ok(Math.abs(distance - 20) < 0.1 && Math.abs(x) < 0.1 && y < -1, `${[distance, x, y]}`);
  await gesture([[100, 300]], [[200, 300]], [[311, 300]]);
  assert.equal((await view())[0], 42.5);

  await tab.page.setViewportSize({ width: 844, height: 390 });
  await eventually(async () => (await canvasSize(tab)) === "1266x585", "the canvas to follow");
});

test("in another site's iframe it takes keys, gets round the clipboard, and rests out of sight", async (t) => {
  const tab = await site.tab(t, { permissions: [] });
  await tab.page.addInitScript(countWork);
  const iframe = `<iframe src="${site.address}?${SMALL}&paused" width="620" height="380"></iframe>`;
  await tab.page.goto(await site.hostElsewhere(t, `${iframe}<p style="height: 3000px">`));
  tab.view = tab.page.frames()[1];
  await tab.title(/generation 0/);
  await tab.page.mouse.click(580, 200);
  await tab.press(".");
  await tab.title(/generation 1 /);
  await tab.press("l");
  await tab.asks(/Copy this/);
  assert.match(await tab.view.locator("#box").inputValue(), /size=20&seed=1&skip=1&/);
  await tab.press("Escape", "Space");
  await eventually(async () => (await tab.generation()) > 1, "it to run");
  await tab.page.evaluate(() => scrollTo(0, 2000));
  await eventually(() => isAtRest(tab), "it to rest");
});
