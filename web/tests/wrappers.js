// Scripts that stand between the page and the browser's graphics: to be as strict as other browsers are, to count, and
// to fail. Each runs in the page before its own scripts, so none can use anything outside itself.

/** Has the page take the adapter for a GPU, which gets other pipelines and fewer draws than software does. */
export function poseAsGpu() {
  if (globalThis.GPUAdapterInfo) Object.defineProperty(GPUAdapterInfo.prototype, "isFallbackAdapter", { value: false });
  const get = WebGL2RenderingContext.prototype.getParameter;
  WebGL2RenderingContext.prototype.getParameter = function (name) {
    const value = get.call(this, name);
    return typeof value === "string" ? value.replace(/swiftshader/gi, "card") : value;
  };
}

/** Keeps in `noticed` all that the notices have said. On a slow machine one can pass before the first frame is drawn. */
export function keepNotices() {
  window.noticed = "";
  new MutationObserver(() => {
    const words = document.querySelector("#notices")?.textContent ?? "";
    if (!window.noticed.includes(words)) window.noticed += `${words}\n`;
  }).observe(document, { subtree: true, childList: true, characterData: true });
}

export function keepDevice() {
  const request = GPUAdapter.prototype.requestDevice;
  GPUAdapter.prototype.requestDevice = async function (descriptor) {
    return (window.device = await request.call(this, descriptor));
  };
}

/** Refuses what some Safari's WebGPU does, and lists that in `refused`. */
export function beAsStrictAsSafari() {
  window.refused = [];
  delete GPUDevice.prototype.onuncapturederror;
  const refuse = (method, isRefused) => {
    const call = GPUDevice.prototype[method];
    GPUDevice.prototype[method] = function (descriptor) {
      if (isRefused(descriptor)) window.refused.push(`${method} ${descriptor.label}`);
      return call.call(this, descriptor);
    };
  };
  const hasConstants = (stage) => Object.keys(stage?.constants ?? {}).length > 0;
  refuse("createPipelineLayout", ({ bindGroupLayouts }) => [...bindGroupLayouts].some((layout) => !layout));
  refuse("createRenderPipeline", ({ vertex, fragment }) => hasConstants(vertex) || hasConstants(fragment));
  refuse("createTexture", ({ usage }) => usage > 0x1f);
}

/** Keeps in `gpuBytes` what has been allocated and not yet destroyed, on either backend. */
export function countGpuBytes() {
  const sizes = new Map();
  Object.defineProperty(window, "gpuBytes", { get: () => [...sizes.values()].reduce((sum, size) => sum + size, 0) });
  const after = (owner, name, note) => {
    const call = owner[name];
    owner[name] = function (...values) {
      const result = call.apply(this, values);
      note.call(this, result, ...values);
      return result;
    };
  };
  if (globalThis.GPUDevice) {
    const texelBytes = (format) => ({ rgba16float: 8, r8unorm: 1 })[format] ?? 4;
    after(GPUDevice.prototype, "createBuffer", (buffer) => sizes.set(buffer, buffer.size));
    after(GPUDevice.prototype, "createTexture", (made) => {
      sizes.set(made, made.width * made.height * made.depthOrArrayLayers * made.sampleCount * texelBytes(made.format));
    });
    for (const { prototype } of [GPUBuffer, GPUTexture]) {
      after(prototype, "destroy", function () {
        sizes.delete(this);
      });
    }
  }
  const [gl, bound] = [WebGL2RenderingContext.prototype, new Map()];
  const texelBytes = (format) => ({ [gl.RGBA16F]: 8, [gl.R8]: 1 })[format] ?? 4;
  const allocate = (name, bytes) =>
    after(gl, name, (_, target, ...rest) => sizes.set(bound.get(target), bytes(...rest)));
  for (const kind of ["Buffer", "Texture", "Renderbuffer"]) {
    after(gl, `bind${kind}`, (_, target, object) => bound.set(target, object));
    after(gl, `delete${kind}`, (_, object) => sizes.delete(object));
  }
  allocate("bufferData", (data) => data.byteLength ?? data);
  allocate("texStorage2D", (_, format, width, height) => width * height * texelBytes(format));
  allocate("texStorage3D", (_, format, width, height, depth) => width * height * depth * texelBytes(format));
  allocate("renderbufferStorage", (format, width, height) => width * height * texelBytes(format));
  allocate(
    "renderbufferStorageMultisample",
    (count, format, width, height) => count * width * height * texelBytes(format),
  );
}

/** Leaves out all that fills pixels, so that software keeps up and only the page's own work is left. */
export function skipDraws() {
  // The test picture goes through. It is drawn before there is a canvas in the page.
  let isShown = false;
  const skip = (owner, name, instead = () => {}) => {
    const call = owner[name];
    owner[name] = function (...values) {
      isShown ||= document.querySelector("canvas") !== null;
      return isShown ? instead(this, call) : call.apply(this, values);
    };
  };
  if (globalThis.GPUQueue) skip(GPUQueue.prototype, "submit", (queue, submit) => submit.call(queue, []));
  for (const name of Object.getOwnPropertyNames(WebGL2RenderingContext.prototype)) {
    if (/^(draw(Arrays|Elements)|clear(Buffer|$)|blitFramebuffer)/.test(name))
      skip(WebGL2RenderingContext.prototype, name);
  }
}

/** Keeps in `glFrames` the calls and the draws of each animation callback that draws. */
export function countGlCalls() {
  let [calls, draws] = [0, 0];
  const gl = WebGL2RenderingContext.prototype;
  for (const [name, { value: call }] of Object.entries(Object.getOwnPropertyDescriptors(gl))) {
    if (typeof call !== "function" || name === "constructor") continue;
    const isDraw = /^draw(Arrays|Elements)/.test(name);
    gl[name] = function (...values) {
      calls += 1;
      draws += isDraw;
      return call.apply(this, values);
    };
  }
  window.glFrames = [];
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      [calls, draws] = [0, 0];
      callback(time);
      if (draws > 0) window.glFrames.push({ calls, draws });
    });
}

/** Offers `WEBGL_provoking_vertex`, and keeps in `provokingVertex` what is chosen before the first draw. */
export function offerProvokingVertex() {
  const gl = WebGL2RenderingContext.prototype;
  const [get, draw] = [gl.getExtension, gl.drawElementsInstanced];
  let chosen = "last";
  gl.getExtension = function (name) {
    const offered = { FIRST_VERTEX_CONVENTION_WEBGL: "first", provokingVertexWEBGL: (vertex) => (chosen = vertex) };
    return name === "WEBGL_provoking_vertex" ? offered : get.call(this, name);
  };
  gl.drawElementsInstanced = function (...values) {
    window.provokingVertex ??= chosen;
    draw.apply(this, values);
  };
}

/** As in Safari, the clipboard takes text only while a key is being handled. */
export function copyOnlyDuringKeys() {
  const write = Clipboard.prototype.writeText;
  Clipboard.prototype.writeText = function (text) {
    return text === "" || window.event?.type === "keydown" ? write.call(this, text) : Promise.reject(new Error("late"));
  };
}

/**
 * Has some backends fail in one way. With `isLate`, that starts only once `window.fail` is set.
 * Needs `keepDevice`.
 */
export function breakGraphics({ backends, how, isLate = false }) {
  window.fail = !isLate;
  const instead = (owner, name, misbehave) => {
    const call = owner[name];
    owner[name] = function (...values) {
      return window.fail
        ? misbehave.call(this, (...given) => call.apply(this, given), ...values)
        : call.apply(this, values);
    };
  };
  const gl = WebGL2RenderingContext.prototype;
  const thrown = () => {
    throw new TypeError("planted");
  };
  const andThen = (act) =>
    function (call, ...values) {
      call(...values);
      act.call(this);
    };
  const dispatch = (error) => window.device.dispatchEvent(new GPUUncapturedErrorEvent("uncapturederror", { error }));
  const ways = {
    webgpu: {
      "an exception": () => {
        instead(GPUDevice.prototype, "createPipelineLayout", thrown);
        instead(GPUQueue.prototype, "submit", thrown);
      },
      "an internal error": () =>
        instead(
          GPUQueue.prototype,
          "submit",
          andThen(() => setTimeout(dispatch, 0, new GPUInternalError("planted"))),
        ),
      "a lost device": () =>
        instead(
          GPUQueue.prototype,
          "submit",
          andThen(() => window.device.destroy()),
        ),
      "a black picture": () =>
        instead(GPUDevice.prototype, "createShaderModule", (call, { code, ...rest }) =>
          call({ ...rest, code: code.replace("encoded *= globals.brightness", "encoded *= 0.0") }),
        ),
      "no picture": () => instead(GPUQueue.prototype, "submit", () => {}),
      "a wrong depth": () =>
        instead(GPUDevice.prototype, "createShaderModule", (call, { code, ...rest }) =>
          call({ ...rest, code: code.replace("focus_distance / max(clip(", "focus_distance * max(clip(") }),
        ),
    },
    webgl2: {
      "an exception": () => instead(gl, "drawElementsInstanced", thrown),
      "a lost device": () =>
        instead(gl, "drawElementsInstanced", function () {
          this.getExtension("WEBGL_lose_context")?.loseContext();
        }),
      "no picture": () => ["drawArrays", "drawArraysInstanced"].forEach((name) => instead(gl, name, () => {})),
    },
  };
  for (const backend of backends) ways[backend][how]();
}
