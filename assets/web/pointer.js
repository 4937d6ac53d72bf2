// Tells the worker when the finger came down, and whether it or the focus has moved, so that it knows a double tap.
const SAME_SPOT = 40;

// It goes the way of Flutter's own messages, and so arrives before the tap.
export function watchPointer(worker) {
  let last;
  const pressed = ({ clientX: x, clientY: y, timeStamp }) => {
    worker.postMessage({ moved: !last || Math.hypot(x - last.x, y - last.y) > SAME_SPOT, at: timeStamp / 1000 });
    last = { x, y };
  };
  addEventListener("pointerdown", pressed, true);
  addEventListener("keydown", ({ key }) => key === "Tab" && worker.postMessage({ moved: true }), true);
}
