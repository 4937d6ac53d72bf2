// Turns away a browser that could not run the app, before anything is fetched. It is imported first.
const OLDEST = { Chrome: [112], Firefox: [114], Version: [16, 4] };
const NEEDS =
  "Wayworn needs Safari 16.4 (iOS 16.4), Chrome 112 or Firefox 114, or anything newer, with " +
  "WebAssembly on. Update this browser or device, or use another.";

function isTooOld() {
  for (const [name, [major, minor = 0]] of Object.entries(OLDEST)) {
    const found = new RegExp(`${name}/(\\d+)\\.?(\\d*)`).exec(navigator.userAgent);
    if (found) return (found[1] - major || found[2] - minor) < 0;
  }
  return false;
}

// Other browsers on iOS give no version of Safari, but got OffscreenCanvas with 16.4.
if (isTooOld() || !window.WebAssembly || !window.OffscreenCanvas) {
  document.getElementById("splash-line").textContent = NEEDS;
  throw Error(NEEDS);
}
