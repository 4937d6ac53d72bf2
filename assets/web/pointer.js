// Tells the worker what the finger did, so that it knows a double tap, and takes no other tap for one.
const SAME_SPOT = 40;
// As in ui/taps.py.
const DOUBLE_TAP_MS = 400;

// It goes the way of Flutter's own messages, and so arrives before the tap.
export function watchPointer(worker) {
  let last;
  let flurry = 0;
  const pressed = ({ clientX: x, clientY: y, timeStamp: at }) => {
    const moved = !last || Math.hypot(x - last.x, y - last.y) > SAME_SPOT;
    if (moved || at - last.at >= DOUBLE_TAP_MS) flurry++;
    worker.postMessage({ moved, flurry });
    last = { x, y, at };
  };
  addEventListener("pointerdown", pressed, true);
  addEventListener("keydown", ({ key }) => worker.postMessage({ flurry: 0, ...(key === "Tab" && { moved: true }) }), true);
  // A screen reader's tap has no finger behind it.
  addEventListener("click", ({ detail }) => detail || worker.postMessage({ flurry: 0 }), true);
}
