// Answers Flutter's requests for Noto fonts, made for glyphs that the app's own fonts lack.
import { release } from "./release.js";

const CJK_SLICE = /^notosans(sc|tc|hk|jp|kr)\/.*\.(\d+)\.woff2$/;
const PICTURES = /^noto(coloremoji|sanssymbols)/;

function ownFile(asked) {
  const slice = CJK_SLICE.exec(asked);
  if (slice) return `${slice[1]}-${slice[2]}.woff2`;
  return PICTURES.test(asked) ? "emoji.woff2" : null;
}

// Returns the address that Flutter should ask at.
export function serveFallbackFonts() {
  const base = `${release.fallbackFonts}noto/`;
  const fetchFile = window.fetch.bind(window);
  const fetched = new Map();

  async function font(asked) {
    const file = ownFile(asked);
    if (file && !fetched.has(file)) fetched.set(file, fetchFile(release.fallbackFonts + file).catch(() => null));
    const response = await fetched.get(file);
    const found = response?.ok && !response.headers.get("content-type")?.includes("html");
    // Flutter asks for ever until it is given a font, even one without the glyph.
    return found ? response.clone() : fetchFile(release.bodyFont);
  }

  window.fetch = (url, options) =>
    String(url).startsWith(base) ? font(String(url).slice(base.length)) : fetchFile(url, options);
  return base;
}
