// Runs the app's Python; or, in a second worker, makes the snapshot that later launches start from.
import { proxy, wrap } from "comlink";
import { dropSnapshot, findSnapshot, saveSnapshot } from "./snapshot.js";
import { OPERATIONS, connect, isCutOff } from "./store.js";

const PAGE_BYTES = 65536;
const instantiate = WebAssembly.instantiateStreaming;
const ARCHIVES = ["libraries", "app"];
const IMPORT_APP = `
import sys
sys.path[:0] = ${JSON.stringify(ARCHIVES.map((name) => `/${name}.zip`))}
import wayworn.entry.web
`;

async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw Error(`${url} is missing.`);
  return new Uint8Array(await response.arrayBuffer());
}

// Pyodide only logs a runtime that fails to load, and then waits for ever. Nor does it make room for
// a snapshot of a memory that had grown.
function superviseRuntime(bytesNeeded) {
  return new Promise((_, fail) => {
    WebAssembly.instantiateStreaming = async (...args) => {
      try {
        const runtime = await instantiate(...args);
        const { memory } = runtime.instance.exports;
        memory.grow(Math.max(0, Math.ceil((bytesNeeded - memory.buffer.byteLength) / PAGE_BYTES)));
        return runtime;
      } catch (error) {
        fail(error);
        throw error;
      }
    };
  });
}

async function loadPython(release, options, bytesNeeded = 0) {
  const { loadPyodide } = await import(`${release.pyodide}pyodide.mjs`);
  const failure = superviseRuntime(bytesNeeded);
  const loading = loadPyodide({ indexURL: release.pyodide, stdLibURL: release.stdlib, ...options });
  const [python, ...archives] = await Promise.all([
    Promise.race([loading, failure]),
    ...ARCHIVES.map((name) => download(release[name])),
  ]);
  // A snapshot holds memory and no files, so these are written on every start.
  ARCHIVES.forEach((name, index) => python.FS.writeFile(`/${name}.zip`, archives[index], { canOwn: true }));
  return python;
}

async function startAfresh(release, options) {
  const python = await loadPython(release, options);
  python.runPython(IMPORT_APP);
  return python;
}

async function restore(release) {
  const snapshot = await findSnapshot(release);
  return snapshot && loadPython(release, { _loadSnapshot: snapshot.bytes }, snapshot.memory).catch(console.warn);
}

// Pyodide keeps clear of a WebAssembly crash on iOS only if it can tell where it is. An iPad says that it
// is a Mac, and a worker cannot see the touch screen that gives it away.
function ownUpToIos() {
  Object.defineProperty(navigator, "userAgent", { value: `${navigator.userAgent} (iPad)` });
}

function storeForPython(release, page) {
  const direct = connect(release.home);
  const throughPage = (...request) => page.useStore(...request);
  let run = (...request) =>
    direct(...request).catch((error) => {
      if (!isCutOff(error)) throw error;
      // WebKit never gives a worker its connection back.
      run = throughPage;
      return run(...request);
    });
  const guarded = (name) => (...args) =>
    run(name, ...args)
      .catch(async (error) => {
        if (error?.name !== "QuotaExceededError") throw error;
        // The journal matters more than a quick start.
        await dropSnapshot(release);
        return run(name, ...args);
      })
      .catch((error) => {
        // Pyodide would never wake a coroutine for a bare DOMException.
        throw Object.assign(Error(error?.message), { name: error?.name ?? "AbortError" });
      });
  return Object.fromEntries(OPERATIONS.map((name) => [name, guarded(name)]));
}

async function run({ release, port, address, surroundings }) {
  const page = wrap(port);
  // Flutter may be ready first.
  const early = [];
  const pointer = { moved: false, flurry: 0 };
  const listen = (take) => {
    self.onmessage = ({ data }) => ("flurry" in data ? Object.assign(pointer, data) : take(data));
  };
  listen((packet) => early.push(packet));
  try {
    const restored = await restore(release);
    const python = restored ?? (await startAfresh(release));
    // For the browser's console, and for tests.
    Object.assign(self, { python, restored: !!restored });
    python._api.on_fatal = (error) => page.fail(String(error));
    const flet = { documentUrl: address };
    python.registerJsModule("flet_js", flet);
    await python.pyimport("wayworn.entry.web").launch({
      store: storeForPython(release, page),
      surroundings,
      pointer,
      ask: (name, ...args) => page[name](...args),
      watch: (callback) => page.watch(proxy(callback)),
      onBack: (callback) => page.onBack(proxy(callback)),
      // It goes the way of the first screen, and so arrives before that is drawn.
      ready: () => self.postMessage({ restored: !!restored }),
    });
    await flet.start_connection((packet) => {
      const bytes = packet.toJs();
      self.postMessage(bytes, [bytes.buffer]);
    });
    listen((packet) => flet.send(packet));
    for (const packet of early.splice(0)) flet.send(packet);
  } catch (error) {
    page.fail(String(error));
  }
}

async function makeSnapshot({ release }) {
  try {
    const python = await startAfresh(release, { _makeSnapshot: true });
    python.runPython("wayworn.entry.web.prepare_snapshot()");
    await saveSnapshot(release, python.makeMemorySnapshot());
  } catch (error) {
    console.warn("No snapshot was kept.", error);
  }
  self.postMessage("done");
}

self.onmessage = ({ data }) => {
  if (data.onIos) ownUpToIos();
  return data.port ? run(data) : makeSnapshot(data);
};
