// What a visitor does, on each backend, held to the native program.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { Site, difference, eventually } from "./harness.js";
import { keepDevice, poseAsGpu } from "./wrappers.js";

const PLAIN = "quality=low&hide=panel";
const MAP = `${PLAIN}&paused&view=0,90,40,0,0`;
const GLIDER = "x = 3, y = 3\nbo$2bo$3o!";

/** Loses the device or the context, whichever the page has. */
function loseGraphics() {
  const canvas = document.querySelector("canvas:not([data-lost])");
  if (!canvas) return false;
  canvas.dataset.lost = "";
  const gl = canvas.getContext("webgl2");
  if (gl) gl.getExtension("WEBGL_lose_context").loseContext();
  else window.device.destroy();
  return true;
}

for (const backend of ["webgpu", "webgl2"]) {
  describe(backend, () => {
    let site;
    before(async () => (site = await Site.start(backend)));
    after(() => site.stop());

    test("a seed gives the native city, which steps, runs, pauses and downloads", async (t) => {
      const [tab, flags] = [await site.tab(t), "--seed 7 --size 130 --terrain hills --sprawl 2"];
      await tab.open(`seed=7&size=130&terrain=hills&sprawl=2&skip=100&paused&${PLAIN}`);
      assert.equal(await tab.backend(), backend);
      await tab.rests(100, site.summary(`${flags} -g 100`).population);
      await tab.press(".", ".", ".", ",");
      await tab.rests(102, site.summary(`${flags} -g 102`).population);

      await tab.press("Space");
      await eventually(async () => (await tab.generation()) > 104, "it to run");
      await tab.press("Space");
      await tab.title(/paused/);
      assert.equal(await tab.table(), site.table(`${flags} -g ${await tab.generation()}`));
    });

    test("the picture is the native one, and so is a screenshot made again from its recipe", async (t) => {
      const tab = await site.tab(t);
      await tab.open("seed=7&skip=600&paused&view=50,19,60,50,-40&lens=28&quality=medium&hide=panel");
      const picture = await tab.download(() => tab.press("F12"));
      site.native(`record --scene ${picture} -o native.png`);
      const native = await tab.pixels(site.read("native.png"));
      assert.ok(difference(await tab.pixels(site.read(picture)), native) < 1);
      await tab.says(/^$/);
      assert.ok(difference(await tab.pixels(), native) < 1);

      await tab.drag([320, 200], [420, 200]);
      await eventually(async () => difference(await tab.pixels(), native) > 8, "dragging to change the picture");
      await tab.open(`size=9&paused&${PLAIN}`);
      await tab.drop({ "picture.png": site.read(picture) });
      await tab.rests(600, site.summary("--seed 7 -g 600").population);
    });

    test("the pipelines that a GPU gets draw the same night", async (t) => {
      const tab = await site.tab(t);
      await tab.page.addInitScript(poseAsGpu);
      await tab.open("seed=7&size=60&skip=300&paused&view=50,19,40&time=21:00&quality=medium&hide=panel");
      await tab.says(/^$/);
      site.native("record --seed 7 --size 60 -g 300 --view 50,19,40 --time 21:00 --resolution 640x400 -o night.png");
      assert.ok(difference(await tab.pixels(), await tab.pixels(site.read("night.png"))) < 1);
    });

    test("a drawing is guarded, and a link to it gives the same city and view", async (t) => {
      const [tab, other] = [await site.tab(t), await site.tab(t)];
      await tab.open(`seed=7&skip=40&${MAP}`);
      await tab.press("d");
      await tab.drag([200, 200], [440, 200]);
      await tab.press("Escape", ".", ".", "ArrowLeft", "]");
      await tab.title(/generation 42/);
      assert.notEqual(Number((await tab.title(/population (\d+)/))[1]), site.summary("--seed 7 -g 42").population);

      const warned = tab.page.waitForEvent("dialog");
      await tab.page.close({ runBeforeUnload: true });
      assert.equal((await warned).type(), "beforeunload");
      await (await warned).dismiss();

      await tab.says(/^$/);
      const [seen, link] = [await tab.settledPixels(), await tab.copy("l")];
      assert.ok(link.startsWith(site.address) && link.length < 300, link);
      await other.open(`${link}&quality=low`);
      await other.says(/^$/);
      assert.ok(difference(await other.pixels(), seen) < 1);
      assert.equal(await other.table(), await tab.table());
    });

    test("files are dropped and picked, and RLE is copied and pasted", async (t) => {
      const tab = await site.tab(t);
      // The browser begins to hand pickers over only a moment after the first listener comes.
      tab.page.on("filechooser", () => {});
      await tab.open(`density=0&${MAP}`);
      await tab.page.evaluate((text) => navigator.clipboard.writeText(text), GLIDER);
      await tab.press("Control+v");
      await tab.aims(320, 200);
      await tab.page.mouse.click(320, 200);
      await tab.rests(0, 5);
      assert.match(await tab.copy("Control+c"), /Pos=-1,-1\n.*\nbo\$2bo\$3o!/);
      await tab.download(() => tab.press("Control+s"));

      site.native("sim acorn -g 500 -o acorn.city -o acorn.rle");
      const { population } = site.summary("acorn -g 500");
      await tab.drop({ "acorn.city": site.read("acorn.city") });
      await tab.rests(500, population);
      assert.equal(await tab.table(), site.table("acorn.city"));

      writeFileSync(join(site.scratch, "later.toml"), 'pattern = "acorn.rle"\nskip = 9');
      const [picker] = await Promise.all([tab.page.waitForEvent("filechooser"), tab.press("Control+o")]);
      await picker.setFiles(["acorn.rle", "later.toml"].map((name) => join(site.scratch, name)));
      await tab.rests(509, site.summary("acorn -g 509").population);
    });

    test("a damaged file or too large a grid gets its message, and the city stays", async (t) => {
      const tab = await site.tab(t);
      await tab.open(`pattern=glider&${MAP}`);
      site.native("sim --size 90 -o whole.city");
      for (const [name, contents, message] of [
        ["cut.city", site.read("whole.city").subarray(0, 300), /cut\.city: the saved city is damaged or cut off/],
        ["<b>.rle", "x = 3, y = 3\nbo$2bq$3o!", /<b>\.rle: line 2/],
        ["vast.toml", "size = 32768", /more than max-memory 256M/],
        ["half.png", Buffer.from("89504e470d0a1a0a0000000d49484452", "hex"), /half\.png: .*damaged/],
      ]) {
        await tab.drop({ [name]: contents });
        await tab.says(message);
      }
      await tab.press(".");
      await tab.rests(1, 5);
    });

    test("it outlives lost graphics, and offers the city if they keep failing", async (t) => {
      const tab = await site.tab(t);
      await tab.page.addInitScript(keepDevice);
      await tab.open(`pattern=acorn&skip=50&${MAP}`);
      await tab.says(/^$/);
      const seen = await tab.pixels();
      await tab.page.evaluate(loseGraphics);
      await tab.says(/graphics adapter was restarted/);
      await tab.says(/^$/);
      assert.ok(difference(await tab.pixels(), seen) < 1);

      const hasGivenUp = async () => (await tab.page.evaluate(loseGraphics), tab.page.locator("dialog").isVisible());
      await eventually(hasGivenUp, "it to give up");
      await tab.asks(/The graphics keep failing/);
      const city = await tab.download(() => tab.page.getByText("Download the city").click());
      assert.equal(site.summary(city).population, site.summary("acorn -g 50").population);
    });
  });
}
