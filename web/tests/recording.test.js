// Record and Cities, which need the browser's encoder and its network.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, before, test } from "node:test";

import { Site, difference, eventually } from "./harness.js";

let site;
before(async () => (site = await Site.start("webgl2")));
after(() => site.stop());

/** Where Record has them in a tab of the usual size. */
const CLIP = [440, 162];
const SIZE = [540, 276];

async function downloadClip(tab) {
  await tab.open("pattern=glider&seed=1&map&view=0,90,24,0,0&speed=2&paused");
  await tab.changes(() => tab.press("v"));
  await tab.changes(() => tab.page.mouse.click(...SIZE));
  await tab.press("Control+a");
  await tab.changes(() => tab.page.keyboard.type("160x96"));
  await tab.changes(() => tab.press("Enter"));
  return tab.download(() => tab.page.mouse.click(...CLIP));
}

/** Each frame as red, green and blue. It fails if the file has any flaw. */
function decoded(name) {
  const words = `-v error -xerror -i ${name} -fps_mode passthrough -f rawvideo -pix_fmt rgb24 -`;
  const bytes = execFileSync("ffmpeg", words.split(" "), { cwd: site.scratch, maxBuffer: 2 ** 26 });
  const length = 160 * 96 * 3;
  return Array.from({ length: bytes.length / length }, (_, at) => [...bytes.subarray(at * length, (at + 1) * length)]);
}

for (const [extension, fps] of [
  ["mp4", 30],
  ["gif", 15],
]) {
  test(`a clip is downloaded as ${extension}, and shows what the native program films`, async (t) => {
    const tab = await site.tab(t);
    if (extension === "gif") await tab.page.addInitScript(() => delete window.VideoEncoder);
    const name = await downloadClip(tab);
    assert.equal(name, `lifecity-1-0.${extension}`);
    const frames = decoded(name);
    assert.equal(frames.length, 10 * fps);

    // A picture's recipe has the viewfinder's view.
    const picture = await tab.download(() => tab.page.mouse.click(CLIP[0], CLIP[1] - 62));
    site.native(`record --scene ${picture} --camera fixed --duration 10 --speed 2 --fps ${fps} -o native.${extension}`);
    const expected = decoded(`native.${extension}`);
    assert.ok(frames.every((frame, index) => difference(frame, expected[index]) < 2));
    assert.ok(difference(frames[0], frames.at(-1)) > 4);
  });
}

test("a clip of the city itself is kept as far as it has come", async (t) => {
  const tab = await site.tab(t);
  await tab.open("seed=1&size=20&quality=low&paused");
  await tab.changes(() => tab.press("v"));
  await tab.page.mouse.click(...CLIP);
  const name = await tab.download(async () => {
    await eventually(async () => {
      await tab.page.mouse.click(370, 346);
      return /Saved/.test(await tab.view.locator("#notices").textContent());
    }, "Stop to be heeded");
  });
  const words = `-v error -count_frames -show_entries stream=width,height,nb_read_frames -of csv=p=0 ${name}`;
  const [width, height, frames] = execFileSync("ffprobe", words.split(" "), { cwd: site.scratch })
    .toString()
    .split(",");
  assert.ok(`${width}x${height}` === "640x360" && frames > 1 && frames < 300, `${[width, height, frames]}`);
});

test("thumbnails are fetched only when Cities is first opened", async (t) => {
  const [tab, fetched] = [await site.tab(t), []];
  tab.page.on("response", (response) => {
    if (/(?<!poster)\.webp$/.test(response.url())) fetched.push(response.status());
  });
  await tab.open("size=9&map&paused");
  await tab.settledPixels();
  assert.deepEqual(fetched, []);
  for (let presses = 0; presses < 3; presses++) await tab.changes(() => tab.press("o"));
  assert.deepEqual(fetched, Array(18).fill(200));
});
