// Reads QR codes with zxing, off the threads that draw and that run Python.
import { expose } from "comlink";
import { prepareZXingModule, readBarcodes } from "zxing-wasm/reader";

// A photo is scaled down to this, which leaves a code that is a third of it five pixels a module.
const LONGEST_SIDE = 3000;
const canvas = new OffscreenCanvas(1, 1);
const pen = canvas.getContext("2d", { willReadFrequently: true });
let prepared;

function pixels(bitmap) {
  const scale = Math.min(1, LONGEST_SIDE / Math.max(bitmap.width, bitmap.height));
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side * scale));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  // A transparent background counts as paper.
  pen.fillStyle = "white";
  pen.fillRect(0, 0, width, height);
  pen.drawImage(bitmap, 0, 0, width, height);
  bitmap.close();
  return pen.getImageData(0, 0, width, height);
}

let planes = new Uint8Array();
let grey = new Uint32Array();

// A frame's first plane, in buffers that are used again for the next.
async function brightness(frame) {
  const { width, height } = frame.visibleRect;
  if (planes.length !== frame.allocationSize()) planes = new Uint8Array(frame.allocationSize());
  if (grey.length !== width * height) grey = new Uint32Array(width * height);
  await frame.copyTo(planes).finally(() => frame.close());
  for (let index = 0; index < grey.length; index++) grey[index] = planes[index] * 0x010101;
  return { data: new Uint8ClampedArray(grey.buffer), width, height };
}

expose({
  // Takes a photo, a bitmap or a YUV video frame. Null if the picture cannot be opened.
  async read(wasm, picture, thorough) {
    prepared ??= prepareZXingModule({ overrides: { locateFile: () => wasm }, fireImmediately: true });
    const opened = picture instanceof Blob ? await createImageBitmap(picture).catch(() => null) : picture;
    if (!opened) return null;
    const image = opened instanceof ImageBitmap ? pixels(opened) : await brightness(opened);
    const options = { formats: ["QRCode"], textMode: "Plain", tryInvert: thorough, tryRotate: false };
    return (await readBarcodes(image, options)).filter((code) => code.isValid).map((code) => code.text);
  },
});
