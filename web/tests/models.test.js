// Models from the page and from the native program, before Khronos's validator.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";

import { validateBytes } from "gltf-validator";

import { Site } from "./harness.js";

let site;
before(async () => (site = await Site.start("webgl2")));
after(() => site.stop());

/** Returns the number of triangles. */
async function validated(name) {
  const { issues, info } = await validateBytes(new Uint8Array(site.read(name)));
  const faults = issues.messages.filter(({ severity }) => severity <= 1);
  assert.deepEqual(faults, [], name);
  return info.totalTriangleCount;
}

test("Khronos's validator finds no error and no warning in a model of any kind of city", async () => {
  for (const flags of [
    "--size 150 -g 600",
    "--size 60 -g 300 --region=-9,-9,20,15",
    "--size 60 -g 300 --terrain island --sprawl 5",
    "--size 40 -g 90 --ground fields --growth linear",
    "glider -g 4000000 --hide facades,ground-history",
  ]) {
    site.native(`sim --seed 7 ${flags} -o city.glb`);
    assert.ok((await validated("city.glb")) > 50, flags);
  }
});

test("the page downloads the selection as the models that the native program writes", async (t) => {
  const tab = await site.tab(t, { viewport: { width: 640, height: 620 } });
  await tab.open("seed=1&size=30&skip=100&paused&quality=low&region=-9,-9,20,15");
  site.native("sim --seed 1 --size 30 -g 100 --region=-9,-9,20,15 -o native.glb -o native.stl");
  // The foot of the Workbench. Its buttons can be pressed only once a frame has shown them.
  await tab.changes(() => tab.press("w"));
  await tab.page.mouse.move(460, 300);
  await tab.changes(() => tab.page.mouse.wheel(0, 5000));
  // Sines differ in the last place, so the bytes may.
  const isClose = (count, other) => Math.abs(count / other - 1) < 0.01;
  const glb = await tab.download(() => tab.page.mouse.click(525, 495));
  assert.ok(isClose(await validated(glb), await validated("native.glb")));
  const stl = await tab.download(() => tab.page.mouse.click(581, 495));
  assert.ok(isClose(site.read(stl).length, site.read("native.stl").length));
});
