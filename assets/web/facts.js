// What a bug report should say of this browser and this launch.
import { renderer } from "./flutter.js";
import { home, release } from "./release.js";

async function offlineCopy() {
  if (!isSecureContext) return "Failed: plain http cannot keep one.";
  const served = navigator.serviceWorker?.controller?.scriptURL.startsWith(`${home}sw.js`);
  const needed = [release.worker, release.app, release.libraries, release.zxing];
  const kept = served && (await Promise.all(needed.map((url) => caches.match(url, { ignoreSearch: true }))));
  return kept && kept.every(Boolean) ? "Kept, and in use" : "Failed: none is in use. Reload while online.";
}

export async function facts() {
  const [{ startTime, detail }] = performance.getEntriesByName("ready");
  const isProtected = await navigator.storage?.persisted?.();
  return JSON.stringify({
    "Offline copy": await offlineCopy(),
    Launch: `${Math.round(startTime)} ms, ${detail.restored ? "from" : "without"} a snapshot`,
    Eviction: isProtected ? "The browser will keep the tables" : "The browser may clear the tables to make room",
    Release: `${release.id}, drawn by ${renderer()}`,
    Browser: navigator.userAgent,
  });
}
