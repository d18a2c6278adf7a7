// Browsers that are stricter than Chromium or that fail, what the page asks of them, and `?doctor`.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { Site, difference, eventually } from "./harness.js";
import * as wrappers from "./wrappers.js";

const TOWN = "seed=7&size=40&skip=300&paused&view=50,19,30&quality=low&hide=panel";
const SMALL = { viewport: { width: 320, height: 200 } };
const SAFARI = "Mozilla/5.0 (iPhone; CPU iPhone OS 26_0 like Mac OS X) AppleWebKit/605.1.15 Version/26.0 Safari/604.1";

let site;
before(async () => {
  // It has both backends.
  site = await Site.start("webgpu");
  site.native("record --seed 7 --size 40 -g 300 --view 50,19,30 --quality low --resolution 320x200 -o town.png");
});
after(() => site.stop());

/** Each script is a function, or one with its argument. */
async function tabWith(t, scripts, options = SMALL) {
  const tab = await site.tab(t, options);
  for (const script of scripts) await tab.page.addInitScript(...[script].flat());
  return tab;
}

const broken = (backends, how, isLate) => [wrappers.keepDevice, [wrappers.breakGraphics, { backends, how, isLate }]];

async function showsTheTownOn(tab, backend) {
  await eventually(async () => (await tab.backend()) === backend, backend);
  const town = await tab.pixels(site.read("town.png"));
  await tab.press("Escape");
  await eventually(async () => difference(await tab.pixels(), town) < 1, "the town");
}

test("WebGPU is asked for nothing that Safari refuses", async (t) => {
  const tab = await tabWith(t, [wrappers.beAsStrictAsSafari]);
  await tab.open(TOWN.replace("low", "medium&time=22:00"));
  assert.deepEqual([await tab.backend(), await tab.page.evaluate(() => window.refused)], ["webgpu", []]);
});

test("Safari starts on WebGL2, with flat varyings from the first vertex, and a link can pick the backend", async (t) => {
  const safari = await tabWith(t, [wrappers.offerProvokingVertex], { ...SMALL, userAgent: SAFARI });
  await safari.open(TOWN);
  assert.deepEqual(
    [await safari.backend(), await safari.page.evaluate(() => window.provokingVertex)],
    ["webgl2", "first"],
  );
  await safari.open(`${TOWN}&graphics=webgpu`);
  assert.equal(await safari.backend(), "webgpu");
  await safari.go("graphics=metal");
  await safari.asks(/graphics=metal: use webgpu or webgl2/);
});

for (const [first, second, how, reason] of [
  ["webgpu", "webgl2", "an exception", /planted/],
  ["webgpu", "webgl2", "an internal error", /planted/],
  ["webgpu", "webgl2", "a lost device", /lost|read back/],
  ["webgpu", "webgl2", "a black picture", /came out black/],
  ["webgl2", "webgpu", "a lost device", /lost/],
]) {
  test(`after ${how} at the start of ${first}, the city is drawn on ${second}, and it says why`, async (t) => {
    const tab = await tabWith(t, [wrappers.beAsStrictAsSafari, wrappers.keepNotices, ...broken([first], how)]);
    await tab.open(`${TOWN}&graphics=${first}`);
    const why = new RegExp(`${first} failed: .*(${reason.source})`);
    await eventually(async () => why.test(await tab.page.evaluate(() => window.noticed)), `${why}`);
    await showsTheTownOn(tab, second);
  });
}

for (const how of ["an exception", "an internal error"]) {
  test(`after ${how} in a later frame, the drawing is kept and shown on the other backend`, async (t) => {
    const tab = await tabWith(t, [wrappers.beAsStrictAsSafari, ...broken(["webgpu"], how, true)]);
    await tab.open("density=0&paused&view=0,90,20,0,0&quality=low&hide=panel");
    await tab.press("d");
    await tab.drag([148, 100], [172, 100]);
    await tab.rests(0, 3);
    await tab.page.evaluate(() => (window.fail = true));
    await tab.press("Escape");
    await tab.says(/restarted, on webgl2/);
    await tab.press(".");
    await tab.rests(1, 3);
  });
}

test("when no backend draws, the page says what was wrong with each", async (t) => {
  const tab = await tabWith(t, broken(["webgpu", "webgl2"], "no picture"));
  await tab.go(TOWN);
  await tab.asks(/can’t draw the city.*webgpu failed: .*undrawn; webgl2 failed: .*undrawn/s);
});

test("?doctor finds a backend that blurs the city, passes a sound one, and copies its report", async (t) => {
  const tab = await tabWith(t, broken(["webgpu"], "a wrong depth"));
  await tab.go("doctor");
  await tab.page.getByText("Copy the report").click();
  await tab.asks(/Copied/);
  const report = await tab.page.evaluate(() => navigator.clipboard.readText());
  assert.match(
    report,
    /webgpu: FAILS\n.*problem +what should be in focus is blurred\n\nwebgl2: works.*frame +[\d.]+ ms/s,
  );
  assert.match(report, /with WebGPU by \w+.*add graphics=webgl2/s);
  assert.equal(await tab.page.locator("#report").textContent(), report);
});

for (const backend of ["webgpu", "webgl2"]) {
  test(`resizing leaves no memory behind on ${backend}`, async (t) => {
    const tab = await tabWith(t, [wrappers.countGpuBytes, wrappers.skipDraws], {
      viewport: { width: 1000, height: 700 },
    });
    await tab.open(`${TOWN.replace("low", "medium")}&graphics=${backend}`);
    const bytes = () => tab.page.evaluate(() => window.gpuBytes);
    const before = await bytes();
    for (let step = 1; step <= 20; step++) await tab.resize(1000 - 7 * step, 700);
    await tab.resize(1000, 700);
    assert.ok(before > 20e6);
    await eventually(
      async () => (await bytes()) <= 1.2 * before,
      async () => `${await bytes()} to fall to ${before}`,
    );
  });
}

test("on a GPU's WebGL2 a frame takes few draws and few calls, and a hover over a paused city next to none", async (t) => {
  const scripts = [wrappers.poseAsGpu, wrappers.skipDraws, wrappers.countGlCalls];
  const tab = await tabWith(t, scripts, { viewport: { width: 1920, height: 1080 } });
  await tab.open("seed=7&skip=500&view=32,17,60&quality=medium&hide=panel&graphics=webgl2");
  const frames = () => tab.page.evaluate(() => window.glFrames.slice(2));
  await eventually(async () => (await frames()).length >= 9, "some frames");
  const typical = async (kind) => (await frames()).map((frame) => frame[kind]).sort((one, other) => one - other)[4];
  assert.ok((await typical("draws")) <= 216 && (await typical("calls")) <= 9000, JSON.stringify(await frames()));

  await tab.press("Space");
  await tab.title(/paused/);
  await eventually(async () => {
    await tab.page.mouse.move(900 + 99 * Math.random(), 500);
    return (await frames()).slice(-3).every(({ draws }) => draws < 10);
  }, "hovering to draw only the kept picture and the tooltip");
});

test("a key copies while the browser is still handling it", async (t) => {
  const tab = await tabWith(t, [wrappers.copyOnlyDuringKeys]);
  await tab.open(`${TOWN}&graphics=webgl2`);
  assert.match(await tab.copy("l"), /seed=7/);
  assert.match(await tab.copy("Control+c"), /rule = B3\/S23/);
});
