// Loads Flet's prebuilt Flutter client and connects it to the Python worker.
import { serveFallbackFonts } from "./fonts.js";
import { paceFrames, pythonAnswered, pythonWasTold } from "./pacing.js";
import { release } from "./release.js";

const BUILDS = {
  skwasm: { compileTarget: "dart2wasm", mainWasmPath: "main.dart.wasm", jsSupportRuntimePath: "main.dart.mjs" },
  canvaskit: { compileTarget: "dart2js", mainJsPath: "main.dart.js" },
};
// The smallest module that declares a garbage-collected struct.
const WASM_GC = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 3, 1, 95, 0]);

function canRunSkwasm() {
  // Anywhere else, and over plain http, Flutter would want a heavier build of it.
  const blink = navigator.vendor === "Google Inc." && "v8BreakIterator" in Intl && "ImageDecoder" in window;
  return blink && WebAssembly.validate(WASM_GC) && !!document.createElement("canvas").getContext("webgl2");
}

let chosen;
export const renderer = () => (chosen ??= canRunSkwasm() ? "skwasm" : "canvaskit");

// The client adds a script from a CDN for Rive animations, which the app never uses.
function refuseForeignScripts() {
  const own = (node) => !(node instanceof HTMLScriptElement) || node.src.startsWith(release.home);
  document.body.append = (...nodes) => Element.prototype.append.apply(document.body, nodes.filter(own));
}

// Flutter scales text by the root font size, which iOS does not tie to the user's setting.
function followDynamicType() {
  if (!navigator.maxTouchPoints || !CSS.supports("font", "-apple-system-body")) return;
  const { style } = document.documentElement;
  style.font = "-apple-system-body";
  const body = parseFloat(getComputedStyle(document.documentElement).fontSize);
  style.font = "";
  style.fontSize = `${(body / 17) * 16}px`;
}

// On phones Flutter takes only a click in the very middle of its placeholder for a screen reader's.
function enableSemantics() {
  const placeholder = document.querySelector("flt-semantics-placeholder");
  if (!placeholder) return;
  const { x, y, width, height } = placeholder.getBoundingClientRect();
  placeholder.dispatchEvent(new MouseEvent("click", { clientX: x + width / 2, clientY: y + height / 2 }));
}

function connect(worker) {
  window.flet = { pyodide: true, multiView: false, noCdn: true, routeUrlStrategy: "hash", assetsDir: "" };
  window.jsConnect = async (_id, _args, receive) => {
    worker.onmessage = ({ data }) => {
      if (!ArrayBuffer.isView(data)) return;
      receive(data);
      pythonAnswered();
    };
  };
  window.jsSend = (_id, packet) => {
    worker.postMessage(packet, [packet.buffer]);
    pythonWasTold();
  };
  window.jsDisconnect = () => {};
}

async function load(worker) {
  connect(worker);
  paceFrames();
  refuseForeignScripts();
  followDynamicType();
  const config = {
    entrypointBaseUrl: release.flutter,
    assetBase: release.flutter,
    canvasKitBaseUrl: `${release.flutter}canvaskit/`,
    canvasKitVariant: "full",
    fontFallbackBaseUrl: serveFallbackFonts(),
    suppressMultithreadingWarning: true,
  };
  window._flutter = { buildConfig: { builds: [{ renderer: renderer(), ...BUILDS[renderer()] }] } };
  await import(`${release.flutter}flutter.js`);
  const initializer = await new Promise((onEntrypointLoaded) =>
    window._flutter.loader.load({ config, onEntrypointLoaded }),
  );
  const engine = await initializer.initializeEngine(config);
  enableSemantics();
  await engine.runApp();
}

// Settles at the first frame. Until then any uncaught error is fatal, for the loader reports none.
export function startFlutter(worker) {
  return new Promise((drawn, failed) => {
    addEventListener("flutter-first-frame", drawn);
    addEventListener("unhandledrejection", ({ reason }) => failed(reason));
    addEventListener("error", ({ message, target }) => failed(message ?? `${target.src} is missing.`), true);
    load(worker).catch(failed);
  });
}
