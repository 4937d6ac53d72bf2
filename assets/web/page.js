// Starts Python in a worker and Flutter on the page, side by side, and joins them.
import "./support.js";
import { expose } from "comlink";
import { facts } from "./facts.js";
import { onIos } from "./files.js";
import { startFlutter } from "./flutter.js";
import { backButton } from "./history.js";
import { allowReload, saveCarried, useStore } from "./lifeline.js";
import { keepOffline, watchForUpdates } from "./offline.js";
import { firstScreenSent } from "./pacing.js";
import { watchPointer } from "./pointer.js";
import { showRecovery } from "./recovery.js";
import { release } from "./release.js";
import { scanner } from "./scanner.js";
import { shell, surroundings } from "./shell.js";
import { dropSnapshot, hasRoomForSnapshot } from "./snapshot.js";
import { hideSplash, showGlance } from "./splash.js";

// Long enough for the first screen to settle before a second Python competes with it.
const SNAPSHOT_DELAY_MS = 1000;

function pythonWorker(name) {
  return new Worker(release.worker, { type: "module", name });
}

async function makeSnapshot() {
  await dropSnapshot(release);
  if (!(await hasRoomForSnapshot())) return performance.mark("snapshot");
  const maker = pythonWorker("snapshot");
  maker.onmessage = maker.onerror = () => {
    maker.terminate();
    performance.mark("snapshot");
  };
  maker.postMessage({ release, onIos });
}

function startPython(worker, drawn) {
  const { port1, port2 } = new MessageChannel();
  const ready = async (restored) => {
    firstScreenSent();
    await drawn;
    hideSplash();
    performance.mark("ready", { detail: { restored } });
    allowReload();
    watchPointer(worker);
    watchForUpdates();
    if (!restored && window.caches) setTimeout(makeSnapshot, SNAPSHOT_DELAY_MS);
  };
  expose({ ...shell, ...scanner, ...backButton, facts, useStore, fail: showRecovery }, port1);
  worker.addEventListener("message", ({ data }) => ArrayBuffer.isView(data) || ready(data.restored));
  worker.onerror = (event) => showRecovery(event.message ?? "Python could not be loaded.");
  worker.postMessage({ release, onIos, port: port2, address: document.URL, surroundings: surroundings() }, [port2]);
}

async function start() {
  showGlance();
  await keepOffline();
  // If this fails too, the app says what was last saved.
  await saveCarried().catch(console.warn);
  const worker = pythonWorker("python");
  const drawn = startFlutter(worker);
  startPython(worker, drawn);
  await drawn;
}

// WebKit never paints a Flutter page again once it has come back from the back-forward cache.
addEventListener("pageshow", (event) => event.persisted && location.reload());
start().catch(showRecovery);
