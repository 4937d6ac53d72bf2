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

expose({
  // Null if the picture cannot be opened.
  async read(wasm, picture, thorough) {
    prepared ??= prepareZXingModule({ overrides: { locateFile: () => wasm }, fireImmediately: true });
    const bitmap = picture instanceof Blob ? await createImageBitmap(picture).catch(() => null) : picture;
    if (!bitmap) return null;
    const options = { formats: ["QRCode"], textMode: "Plain", tryInvert: thorough, tryRotate: false };
    return (await readBarcodes(pixels(bitmap), options)).filter((code) => code.isValid).map((code) => code.text);
  },
});
