// The page in WebKitGTK, which has Safari's engine and WebGL2. It is driven through plain WebDriver.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test } from "node:test";

import { Site, difference, eventually } from "./harness.js";

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** Returns a function that sends a command to a browser on a display of its own. */
async function startWebKit(t) {
  const port = await freePort();
  const env = { ...process.env, GDK_BACKEND: "x11" };
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], {
    env,
    detached: true,
    stdio: "ignore",
  });
  await once(driver, "spawn");
  t.after(() => process.kill(-driver.pid));
  const send = async (path, body) => {
    const response = await fetch(
      `http://127.0.0.1:${port}${path}`,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    const { value } = await response.json();
    assert.ok(response.ok, JSON.stringify(value));
    return value;
  };
  await eventually(() => (assert.equal(driver.exitCode, null), send("/status").catch(() => null)), "WebKitWebDriver");
  const { sessionId } = await send("/session", { capabilities: {} });
  return (path, body) => send(`/session/${sessionId}/${path}`, body);
}

test("in WebKit the city is drawn as the native program draws it, and steps", async (t) => {
  const site = await Site.start("none");
  const [tab, command] = [await site.tab(t), await startWebKit(t)];
  t.after(() => site.stop());
  const run = (script) => command("execute/sync", { script: `return ${script}`, args: [] });
  const flags = "--seed 7 --size 60 --view 50,19,40 --quality medium";

  async function shows(generation) {
    const title = `generation ${generation} - population ${site.summary(`--seed 7 --size 60 -g ${generation}`).population}`;
    await eventually(
      async () => (await command("title")).includes(title),
      () => run("document.body.innerText"),
    );
    const size = await run("`${innerWidth}x${innerHeight}`");
    site.native(`record ${flags} -g ${generation} --resolution ${size} -o native.png`);
    const native = await tab.pixels(site.read("native.png"));
    const seen = async () => tab.pixels(Buffer.from(await command("screenshot"), "base64"));
    await eventually(async () => difference(await seen(), native) < 1, `the picture of generation ${generation}`);
  }

  await command("url", {
    url: `${site.address}?seed=7&size=60&skip=30&paused&view=50,19,40&quality=medium&hide=panel`,
  });
  await shows(30);
  assert.ok(await run("document.querySelector('canvas').getContext('webgl2') !== null"));
  const press = ["keyDown", "keyUp"].map((type) => ({ type, value: "." }));
  await command("actions", { actions: [{ type: "key", id: "keys", actions: press }] });
  await shows(31);
});
