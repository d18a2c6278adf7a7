// What the page's frames cost its one thread, and the GPU memory that it holds. Given the folder of another build of
// the site, it measures that in turns with this one. `docs/performance.md` has the figures.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

import { Site, median, siteFolder } from "./harness.js";
import { countGlCalls, countGpuBytes, poseAsGpu, skipDraws } from "./wrappers.js";

const CITIES = {
  default: "skip=500&view=32,17,60",
  metropolis: "terrain=island&sprawl=8&density=0.35&skip=600&view=32,24,165",
  "2048²": "size=2048&skip=3000&view=32,15,150",
};
const [ROUNDS, WARMING_SECONDS, PLAYING_SECONDS, RESIZES] = [3, 2, 4, 100];
const VIEWPORT = { width: 320, height: 180 };

/** Times every animation callback, and every task that the page posts to itself. */
function timeCallbacks() {
  window.times = { frames: [], turns: [] };
  const timed = (kind, callback) => (value) => {
    const began = performance.now();
    callback(value);
    window.times[kind].push(performance.now() - began);
  };
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => request(timed("frames", callback));
  const { set } = Object.getOwnPropertyDescriptor(MessagePort.prototype, "onmessage");
  Object.defineProperty(MessagePort.prototype, "onmessage", {
    set(callback) {
      set.call(this, timed("turns", callback));
    },
  });
}

/** The program draws 1920×1080 as on a dense screen, but the browser has only a small canvas to show. */
function keepCanvasSmall() {
  Object.defineProperty(window, "devicePixelRatio", { value: 6 });
  for (const side of ["width", "height"]) {
    Object.defineProperty(HTMLCanvasElement.prototype, side, {
      get() {
        return Number(this.dataset[side] ?? 1);
      },
      set(pixels) {
        this.dataset[side] = pixels;
      },
    });
  }
  if (!globalThis.GPUCanvasContext) return;
  let texture;
  GPUCanvasContext.prototype.getCurrentTexture = function () {
    const [{ width, height }, { device, format, usage }] = [this.canvas, this.getConfiguration()];
    if (texture?.width === width && texture.height === height) return texture;
    texture?.destroy();
    return (texture = device.createTexture({ size: [width, height], format, usage }));
  };
}

async function visit(site, query, scripts, measure) {
  let close;
  const tab = await site.tab({ after: (given) => (close = given) }, { viewport: VIEWPORT });
  for (const script of [poseAsGpu, skipDraws, keepCanvasSmall, ...scripts]) await tab.page.addInitScript(script);
  await tab.open(`seed=7&speed=30&camera=fixed&quality=medium&hide=panel&${query}`);
  await sleep(WARMING_SECONDS * 1000);
  const measured = await measure(tab);
  assert.equal(await tab.backend(), site.graphics, "it has fallen back");
  await close();
  return measured;
}

async function play(tab) {
  await tab.page.evaluate(() => (window.times = { frames: [], turns: [] }));
  await sleep(PLAYING_SECONDS * 1000);
  const { frames, turns } = await tab.page.evaluate(() => window.times);
  return {
    "worst frame, ms": Math.max(...frames),
    "median frame, ms": median(frames),
    "longest turn between frames, ms": Math.max(...turns),
    "frames a second": frames.length / PLAYING_SECONDS,
  };
}

async function calls(tab) {
  const frames = (await tab.page.evaluate(() => window.glFrames)).slice(2);
  const mean = (kind) => frames.reduce((sum, frame) => sum + frame[kind], 0) / frames.length;
  return { "draws a frame": mean("draws"), "GL calls a frame": mean("calls") };
}

async function resize(tab) {
  // Nothing can be freed until the adapter has worked through the frames that used it, which takes software a while.
  const megabytes = async (last) => {
    await sleep(3000);
    const now = (await tab.page.evaluate(() => window.gpuBytes)) / 1e6;
    return now === last ? now : megabytes(now);
  };
  const before = await megabytes();
  for (let left = RESIZES - 1; left >= 0; left--) await tab.resize(VIEWPORT.width - (left % 50), VIEWPORT.height);
  return { "MB before": before, [`MB after ${RESIZES} resizes`]: await megabytes() };
}

async function compare(heading, sites, rounds, ...how) {
  const results = sites.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, site] of sites.entries()) results[index].push(await visit(site, ...how));
  }
  console.log(`  ${heading}`);
  for (const name of Object.keys(results[0][0])) {
    const [own, other] = results.map((rounds) => rounds.map((round) => round[name]));
    const ratio = () => median(own.map((value, round) => value / other[round])).toFixed(2);
    console.log(
      `    ${name}: ${median(own).toFixed(1)}${other ? `, ${ratio()}× the other's ${median(other).toFixed(1)}` : ""}`,
    );
  }
}

for (const backend of ["webgl2", "webgpu"]) {
  const sites = [];
  for (const folder of [siteFolder, ...process.argv.slice(2)]) sites.push(await Site.start(backend, folder));
  console.log(`${backend}, at 1920x1080 and medium, posing as a GPU and drawing nothing`);
  for (const [name, query] of Object.entries(CITIES)) {
    await compare(`${name}, playing`, sites, ROUNDS, query, [timeCallbacks], play);
    if (backend === "webgl2") await compare(`${name}, calls`, sites, 1, query, [countGlCalls], calls);
  }
  await compare("default, paused", sites, 1, `${CITIES.default}&paused`, [countGpuBytes], resize);
  for (const site of sites) await site.stop();
}
