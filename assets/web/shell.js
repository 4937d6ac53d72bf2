// What Python may ask of the page.
import { onIos, printPage, readPicked, saveFile, shareFile } from "./files.js";
import { hasRestarted } from "./lifeline.js";
import { applyUpdate, updateReady, updates } from "./offline.js";
import { home } from "./release.js";
import { saveGlance } from "./splash.js";

const standalone = matchMedia("(display-mode: standalone)");
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
let installPrompt;
let changed = () => {};
let wantAwake = false;
let wakeLock = Promise.resolve();

function howToInstall() {
  if (standalone.matches || navigator.standalone) return "installed";
  if (installPrompt) return "prompt";
  return onIos ? "ios" : "menu";
}

// The fields of wayworn.device.shell.Surroundings.
export function surroundings() {
  return JSON.stringify({
    address: home,
    secure: isSecureContext,
    install: howToInstall(),
    restarted: hasRestarted,
    update_ready: updateReady(),
    reduced_motion: reducedMotion.matches,
    text_scale: parseFloat(getComputedStyle(document.documentElement).fontSize) / 16,
    utc_offset_minutes: -new Date().getTimezoneOffset(),
  });
}

function setInstallPrompt(event) {
  event?.preventDefault();
  installPrompt = event;
  changed();
}

// The browser lets go of the lock whenever the page is hidden.
function renewWakeLock() {
  wakeLock = wakeLock
    .then((held) => held?.release())
    .then(() => (wantAwake && !document.hidden ? navigator.wakeLock?.request("screen") : null))
    .catch(() => null);
}

addEventListener("beforeinstallprompt", setInstallPrompt);
addEventListener("appinstalled", () => setInstallPrompt());
addEventListener("resize", () => changed());
for (const source of [standalone, reducedMotion, updates]) source.addEventListener("change", () => changed());
new MutationObserver(() => changed()).observe(document.documentElement, { attributeFilter: ["style"] });
document.addEventListener("visibilitychange", () => {
  renewWakeLock();
  changed();
});

// Flutter copies inside the tap, as Safari asks, but never says whether that worked.
let copied = false;
if (navigator.clipboard) {
  const write = navigator.clipboard.writeText.bind(navigator.clipboard);
  navigator.clipboard.writeText = (text) => {
    const writing = write(text);
    copied = writing.then(() => true, () => false);
    return writing;
  };
}

export const shell = {
  hasCopied() {
    const result = copied;
    copied = false;
    return result;
  },
  saveGlance,
  readPicked,
  saveFile,
  shareFile,
  printPage,
  applyUpdate,
  watch(callback) {
    changed = () => callback(surroundings());
    changed();
  },
  keepAwake(awake) {
    wantAwake = awake;
    renewWakeLock();
  },
  buzz() {
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(30);
  },
  protectStorage: async () => (await navigator.storage?.persist?.().catch(() => false)) ?? false,
  async install() {
    await installPrompt?.prompt().catch(() => {});
    setInstallPrompt();
  },
};
