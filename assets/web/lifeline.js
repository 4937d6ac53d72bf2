// The store for a worker that WebKit has cut off from it: through the page, or else after a reload.
import { home } from "./release.js";
import { connect, isCutOff } from "./store.js";

const KEY = `wayworn.unsaved ${home}`;
const run = connect(home);
const unsaved = [];
// A launch never reloads, or a store that is broken for good would have it reload for ever.
let mayReload = false;

function takeUnsaved() {
  try {
    const kept = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    return JSON.parse(kept);
  } catch {
    return null;
  }
}

const carried = takeUnsaved();
export const hasRestarted = !!carried;
export const allowReload = () => (mayReload = true);

function reloadWith(writes) {
  for (const kept of [[], writes]) {
    try {
      sessionStorage.setItem(KEY, JSON.stringify(kept));
    } catch {
      // Too large to carry. The app will say what was last saved.
    }
  }
  location.reload();
  // Python must not hear of a failure, for the write may yet be made.
  return new Promise(() => {});
}

// Under the old page's claim, so they count only if nothing has been written since.
export async function saveCarried() {
  for (const write of carried ?? []) await run("write", ...write);
}

export async function useStore(name, ...args) {
  try {
    return await run(name, ...args).catch((error) => (isCutOff(error) ? run(name, ...args) : Promise.reject(error)));
  } catch (error) {
    if (!(mayReload && isCutOff(error))) throw error;
    if (name === "write") unsaved.push(args);
    return reloadWith(unsaved);
  }
}
