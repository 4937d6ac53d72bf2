// The page's side of the service worker: the first download, and later releases.
import { renderer } from "./flutter.js";
import { home } from "./release.js";
import { showProgress } from "./splash.js";

const FIRST_VISIT = "Fetching the app. This happens once.";
const workers = navigator.serviceWorker;
let registration;

export const updates = new EventTarget();
export const updateReady = () => !!(registration?.waiting && registration.active);

const register = () => workers.register(`${home}sw.js?renderer=${renderer()}`);

let reloading = false;

function reload() {
  if (!reloading) location.reload();
  reloading = true;
}

function settled(worker, states) {
  return new Promise((done) => {
    const check = () => states.includes(worker.state) && done();
    worker.addEventListener("statechange", check);
    check();
  });
}

// A first visit caches the release before it starts, so an app that has shown itself works offline.
export async function keepOffline() {
  if (workers?.controller?.scriptURL.startsWith(`${home}sw.js`)) return;
  showProgress(FIRST_VISIT);
  try {
    workers.onmessage = ({ data }) => showProgress(FIRST_VISIT, data.fetched);
    const { active, waiting, installing } = await register();
    await settled(active ?? waiting ?? installing, ["activated", "redundant"]);
  } catch {
    // Plain http, or a browser that forbids service workers: run from the network.
  }
  showProgress(FIRST_VISIT);
}

export async function watchForUpdates() {
  if (!workers || registration) return;
  const found = await register().catch(() => workers.getRegistration(home));
  // A copy of the app higher up the path has a registration that covers this one.
  if (found?.scope !== home) return;
  registration = found;
  const announce = () => updates.dispatchEvent(new Event("change"));
  const follow = () => registration.installing?.addEventListener("statechange", announce);
  const check = () => document.hidden || registration.update().catch(() => {});
  registration.addEventListener("updatefound", follow);
  // The old release's files go when a new one takes over, so every open tab must move with it.
  if (workers.controller) workers.addEventListener("controllerchange", reload);
  document.addEventListener("visibilitychange", check);
  follow();
  announce();
  check();
}

export async function applyUpdate() {
  const waiting = registration?.waiting;
  if (waiting) {
    waiting.postMessage("take over");
    await settled(waiting, ["activated", "redundant"]);
  }
  reload();
}
