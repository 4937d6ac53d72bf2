// The page of last resort. It needs neither Python nor Flutter.
import { saveFile } from "./files.js";
import { applyUpdate, watchForUpdates } from "./offline.js";
import { release } from "./release.js";
import { dropSnapshot } from "./snapshot.js";
import { everything } from "./store.js";

const element = (id) => document.getElementById(id);

async function rescue() {
  try {
    const text = JSON.stringify({ wayworn: "store", version: 2, records: await everything(release.home) });
    await saveFile("wayworn-store.json", text, "application/json");
  } catch (error) {
    element("rescue-note").textContent = `The tables could not be read: ${error.message}`;
  }
}

export function showRecovery(cause) {
  console.error(cause);
  element("splash")?.remove();
  document.querySelector("flutter-view")?.setAttribute("inert", "");
  element("cause").textContent = String(cause);
  element("recovery").hidden = false;
  element("rescue").onclick = rescue;
  element("retry").onclick = () => dropSnapshot(release).finally(applyUpdate);
  // A newer release may be the cure.
  watchForUpdates();
}
