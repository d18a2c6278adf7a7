// A plain static host, Chromium with each kind of graphics, and the native program to compare with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const siteFolder = join(root, "target/web");

export const PHONE = { viewport: { width: 390, height: 844 }, deviceScaleFactor: 1.5, hasTouch: true, isMobile: true };

/** Software takes seconds over a frame that needs new pipelines. */
const PATIENCE = 120_000;

const SOFTWARE_GL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
const GRAPHICS = {
  webgpu: [...SOFTWARE_GL, "--enable-unsafe-webgpu", "--enable-features=Vulkan", "--use-vulkan=swiftshader"],
  // It has no WebGPU adapter, so the page must fall back by itself.
  webgl2: SOFTWARE_GL,
  none: ["--disable-gpu", "--disable-software-rasterizer", "--disable-3d-apis"],
};

/** It serves from deep in a folder, with no special header and not even the type of a `.wasm`. */
async function serve(files) {
  const [folder, types] = ["/any/folder/", { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" }];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(folder.length) || "index.html";
    const body = pathname.startsWith(folder) && (await readFile(join(files, name)).catch(() => null));
    response.writeHead(body ? 200 : 404, { "Content-Type": types[extname(name)] ?? "application/octet-stream" });
    response.end(body || "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return { server, address: `http://127.0.0.1:${server.address().port}${folder}` };
}

export async function eventually(look, what) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await sleep(100)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`gave up waiting for ${typeof what === "string" ? what : await what()}`);
}

export class Site {
  scratch = mkdtempSync(join(tmpdir(), "lifecity-web-"));

  static async start(graphics, files = siteFolder) {
    const executablePath = process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
    const browser = await chromium.launch({ executablePath, args: [...GRAPHICS[graphics], "--disable-quic"] });
    return Object.assign(new Site(), { browser, graphics, ...(await serve(files)) });
  }

  async stop() {
    await this.browser.close();
    this.server.close();
    rmSync(this.scratch, { recursive: true });
  }

  /** Returns the address of a page of another origin. */
  async hostElsewhere(test, html) {
    const server = createServer((_, response) => response.writeHead(200, { "Content-Type": "text/html" }).end(html));
    await once(server.listen(0, "127.0.0.1"), "listening");
    test.after(() => server.close());
    return `http://127.0.0.1:${server.address().port}/`;
  }

  /** Runs the native program in the scratch folder. */
  native(words, profile = "debug") {
    const program = join(root, "target", profile, "lifecity");
    return execFileSync(program, words.split(" "), { cwd: this.scratch, stdio: "pipe" }).toString();
  }

  summary(words) {
    return JSON.parse(this.native(`sim ${words} --json`));
  }

  /** Every cell with its age, zone and height. */
  table(words) {
    this.native(`sim ${words} -o table.csv`);
    return this.read("table.csv").toString();
  }

  read(name) {
    return readFileSync(join(this.scratch, name));
  }

  /** A tab that is closed when the test ends, and fails it if it has met an error or asked another host. */
  async tab(test, options = {}) {
    const permissions = ["clipboard-read", "clipboard-write"];
    const context = await this.browser.newContext({ viewport: { width: 640, height: 400 }, permissions, ...options });
    context.setDefaultTimeout(PATIENCE);
    const tab = new Tab(this, await context.newPage());
    test.after(async () => {
      await context.close();
      assert.deepEqual(tab.faults, []);
    });
    return tab;
  }
}

export class Tab {
  faults = [];

  constructor(site, page) {
    Object.assign(this, { site, page, view: page });
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("request", (request) => {
      const origin = new URL(request.url()).origin;
      if (request.frame() === this.view && !request.isNavigationRequest() && origin !== new URL(site.address).origin) {
        this.faults.push(request.url());
      }
    });
  }

  async go(query) {
    await this.page.goto(query.startsWith("http") ? query : `${this.site.address}?${query}`);
  }

  /** Goes there, and waits for the first frame. */
  async open(query) {
    await this.go(query);
    await this.title(/generation/);
    await this.view.locator("#curtain").waitFor({ state: "hidden" });
  }

  async title(pattern) {
    const said = async () =>
      `${await this.view.title()}: ${await this.view.locator("body").innerText()} ${this.faults}`;
    return eventually(
      async () => pattern.exec(await this.view.title()),
      async () => `${pattern} in ${await said()}`,
    );
  }

  async backend() {
    return this.view.locator("canvas").evaluate((canvas) => (canvas.getContext("webgl2") ? "webgl2" : "webgpu"));
  }

  /** Waits for a frame at the new size. */
  async resize(width, height) {
    await this.page.setViewportSize({ width, height });
    await this.page.waitForFunction(
      (width) => document.querySelector("canvas").width === width * devicePixelRatio,
      width,
    );
  }

  async generation() {
    return Number((await this.title(/generation (\d+)/))[1]);
  }

  async rests(generation, population) {
    await this.title(new RegExp(`generation ${generation} - population ${population} - paused`));
  }

  async says(pattern, place = "#notices") {
    const words = () => this.view.locator(place).textContent();
    await eventually(
      async () => pattern.test(await words()),
      async () => `${pattern} in ${await words()}`,
    );
  }

  async asks(pattern) {
    await this.says(pattern, "dialog[open]");
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Points there, and waits for a tool or a pattern to be in hand. */
  async aims(x, y) {
    await this.page.mouse.move(x, y);
    await eventually(() => this.view.locator('[style*="cursor: crosshair"]').count(), "the crosshair");
  }

  async drag([x, y], [toX, toY]) {
    await this.page.mouse.move(x, y);
    await this.page.mouse.down();
    await this.page.mouse.move(toX, toY, { steps: 3 });
    await this.page.mouse.up();
  }

  /** Takes files as their contents by name. */
  async drop(files) {
    const listed = Object.entries(files).map(([name, contents]) => [name, [...Buffer.from(contents)]]);
    await this.view.evaluate((listed) => {
      const dataTransfer = new DataTransfer();
      listed.forEach(([name, bytes]) => dataTransfer.items.add(new File([new Uint8Array(bytes)], name)));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }, listed);
  }

  /** Returns the name, in the scratch folder, of the file that `act` brings. */
  async download(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    await download.saveAs(join(this.site.scratch, download.suggestedFilename()));
    return download.suggestedFilename();
  }

  async copy(key) {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.press(key);
    return eventually(() => this.page.evaluate(() => navigator.clipboard.readText()), "the clipboard");
  }

  async table() {
    return this.site.table(await this.download(() => this.press("Control+s")));
  }

  /** Small, and as red, green, blue and alpha. */
  async pixels(png) {
    const bytes = [...(png ?? (await this.page.screenshot()))];
    return this.page.evaluate(async (bytes) => {
      const size = { resizeWidth: 80, resizeHeight: 50, resizeQuality: "high" };
      const canvas = new OffscreenCanvas(80, 50).getContext("2d");
      canvas.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)]), size), 0, 0);
      return [...canvas.getImageData(0, 0, 80, 50).data];
    }, bytes);
  }

  /** Waits until what `act` does has been shown. */
  async changes(act) {
    const before = await this.settledPixels();
    await act();
    await eventually(async () => difference(before, await this.pixels()) > 0, "the picture to change");
    await this.settledPixels();
  }

  /** Once the camera and the buildings have stopped easing. */
  async settledPixels() {
    let last = await this.pixels();
    return eventually(async () => {
      await sleep(300);
      const before = last;
      last = await this.pixels();
      return difference(before, last) === 0 && last;
    }, "the picture to settle");
  }
}

/** The mean, over all channels, from 0 to 255. */
export function difference(pixels, others) {
  return pixels.reduce((sum, value, index) => sum + Math.abs(value - others[index]), 0) / pixels.length;
}

export const median = (values) => values.toSorted((one, other) => one - other)[values.length >> 1];
