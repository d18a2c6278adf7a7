// Encodes a film's frames as H.264, by WebCodecs. The program puts them into an MP4.

/** @import { Page } from "./lifecity.js" */

/** The baseline profile keeps frames in order. Its levels are for up to 720p, 1080p and 4K. */
const CODECS = ["avc1.42e01f", "avc1.42e02a", "avc1.42e034"];

/** Roofs and ripples need more than most footage. */
const BITS_PER_PIXEL = 0.3;

const KEY_FRAME_SECONDS = 2;

export class FilmEncoder {
  /** @type {VideoEncoder | undefined} */
  #encoder;
  #frames = 0;
  #isClosed = false;
  #page;
  #wake;
  #film;

  /**
   * @param {Page} page
   * @param {() => void} wake Gives the program a turn.
   * @param {{ width: number, height: number, framerate: number }} film
   */
  constructor(page, wake, film) {
    this.#page = page;
    this.#wake = wake;
    this.#film = film;
    this.#start().catch(() => this.#fail());
  }

  async #start() {
    const { width, height, framerate } = this.#film;
    const bitrate = Math.ceil(width * height * framerate * BITS_PER_PIXEL);
    for (const codec of CODECS) {
      /** @type {VideoEncoderConfig} */
      const config = { ...this.#film, codec, bitrate, latencyMode: "quality", avc: { format: "annexb" } };
      if (!(await VideoEncoder.isConfigSupported(config)).supported || this.#isClosed) continue;
      this.#encoder = new VideoEncoder({ output: (chunk) => this.#take(chunk), error: () => this.#fail() });
      this.#encoder.configure(config);
      return this.#tell(() => this.#page.encoderIsReady());
    }
    this.#fail();
  }

  /** @param {Uint8Array<ArrayBuffer>} planes */
  encode(planes) {
    const { width, height, framerate } = this.#film;
    try {
      const frame = new VideoFrame(planes, {
        format: "I420",
        codedWidth: width,
        codedHeight: height,
        timestamp: Math.round((this.#frames * 1e6) / framerate),
        duration: Math.round(1e6 / framerate),
        colorSpace: { primaries: "bt709", transfer: "iec61966-2-1", matrix: "bt709", fullRange: false },
      });
      this.#encoder?.encode(frame, { keyFrame: this.#frames++ % Math.ceil(KEY_FRAME_SECONDS * framerate) === 0 });
      frame.close();
    } catch {
      this.#fail();
    }
  }

  flush() {
    this.#encoder?.flush().then(
      () => this.#tell(() => this.#page.encoderIsFlushed()),
      () => this.#fail(),
    );
  }

  close() {
    this.#isClosed = true;
    if (this.#encoder?.state === "configured") this.#encoder.close();
  }

  /** @param {EncodedVideoChunk} chunk */
  #take(chunk) {
    const bytes = new Uint8Array(chunk.byteLength);
    chunk.copyTo(bytes);
    this.#tell(() => this.#page.takeEncoded(bytes));
  }

  #fail() {
    this.#tell(() => this.#page.encoderHasFailed());
  }

  /** @param {() => void} tell Once it is closed, the program may be making another film. */
  #tell(tell) {
    if (this.#isClosed) return;
    tell();
    this.#wake();
  }
}
