// Hands pictures and camera frames to the decoder's worker, which lives only while it is used.
import { transfer, wrap } from "comlink";
import { release } from "./release.js";

const IDLE_MS = 10_000;
// A video that is out of sight presents no frames, though it still has them.
const FRAME_WAIT_MS = 100;
let decoder;
let idle;
let reading = 0;

function startDecoder() {
  const worker = new Worker(release.decoder, { type: "module", name: "decoder" });
  const broken = new Promise((_, fail) => (worker.onerror = () => fail(Error("The decoder did not load."))));
  return { worker, broken, remote: wrap(worker) };
}

function stopDecoder() {
  decoder?.worker.terminate();
  decoder = undefined;
}

async function read(picture, thorough) {
  clearTimeout(idle);
  reading += 1;
  const { broken, remote } = (decoder ??= startDecoder());
  try {
    return JSON.stringify(await Promise.race([broken, remote.read(release.zxing, picture, thorough)]));
  } finally {
    reading -= 1;
    if (!reading) idle = setTimeout(stopDecoder, IDLE_MS);
  }
}

function nextFrame(video) {
  return new Promise((done) => {
    const waiting = video?.requestVideoFrameCallback?.(done);
    setTimeout(() => done(video?.cancelVideoFrameCallback?.(waiting)), FRAME_WAIT_MS);
  });
}

// A bitmap is the last resort: Chromium keeps hundreds of megabytes of frames that it turned to colour.
async function frameOf(video) {
  const frame = window.VideoFrame && new VideoFrame(video);
  if (["I420", "I422", "I444", "NV12"].includes(frame?.format)) return frame;
  frame?.close();
  return createImageBitmap(video);
}

const previews = () => [...document.querySelectorAll("video")].filter(({ srcObject }) => srcObject?.active);

// Flutter lets go of a camera as it draws a frame, and a hidden page draws none.
document.addEventListener("visibilitychange", () => {
  if (document.hidden) previews().forEach(({ srcObject }) => srcObject.getTracks().forEach((track) => track.stop()));
});

export const scanner = {
  readPicture: (bytes) => read(new Blob([bytes]), true),

  // Straight from the preview: no JPEG is made, and no blob address is left behind.
  async readPreview() {
    const [video] = previews();
    await nextFrame(video);
    const frame = video?.videoWidth && (await frameOf(video).catch(() => createImageBitmap(video)).catch(() => null));
    return frame ? read(transfer(frame, [frame]), false) : "[]";
  },
};
