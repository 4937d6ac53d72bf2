// Starts Python in a worker and Flutter on the page, side by side, and joins them.
import { expose } from "comlink";
import { startFlutter } from "./flutter.js";
import { backButton } from "./history.js";
import { keepOffline, watchForUpdates } from "./offline.js";
import { watchPointer } from "./pointer.js";
import { showRecovery } from "./recovery.js";
import { release } from "./release.js";
import { scanner } from "./scanner.js";
import { shell, surroundings } from "./shell.js";
import { hideSplash, showSavedLine } from "./splash.js";

// Long enough for the first screen to settle before a second Python competes with it.
const SNAPSHOT_DELAY_MS = 1000;

function pythonWorker(name) {
  return new Worker(release.worker, { type: "module", name });
}

function makeSnapshot() {
  const maker = pythonWorker("snapshot");
  maker.onmessage = maker.onerror = () => {
    maker.terminate();
    performance.mark("snapshot");
  };
  maker.postMessage({ release });
}

function startPython(worker, drawn) {
  const { port1, port2 } = new MessageChannel();
  const ready = async (wantsSnapshot) => {
    await drawn;
    hideSplash();
    watchPointer(worker);
    watchForUpdates();
    if (wantsSnapshot) setTimeout(makeSnapshot, SNAPSHOT_DELAY_MS);
  };
  expose({ ...shell, ...scanner, ...backButton, ready, fail: showRecovery }, port1);
  worker.onerror = (event) => showRecovery(event.message ?? "Python could not be loaded.");
  worker.postMessage({ release, port: port2, address: document.URL, surroundings: surroundings() }, [port2]);
}

async function start() {
  showSavedLine();
  await keepOffline();
  const worker = pythonWorker("python");
  const drawn = startFlutter(worker);
  startPython(worker, drawn);
  await drawn;
}

// WebKit never paints a Flutter page again once it has come back from the back-forward cache.
addEventListener("pageshow", (event) => event.persisted && location.reload());
start().catch(showRecovery);
