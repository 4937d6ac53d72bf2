// Holds back Flutter's frames while Python is about to make them out of date.
//
// At a launch they would only paint a loading page under the splash. After a touch the browser puts frames before
// messages, so where they are slow the ripple would keep Python's answer waiting for a tenth of a second.
const LONGEST_WAIT_MS = 60;
// Flutter tells Python of a tap at once. Anything later, such as a scroll, must not hold up a frame.
const SAME_TAP_MS = 20;

let isLaunching = true;
let clickedAt = -Infinity;
let late;
// While frames are held: those that wait.
let held;

function release() {
  const waiting = held ?? [];
  held = undefined;
  clearTimeout(late);
  for (const draw of waiting) draw();
}

export function paceFrames() {
  const request = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (draw) => request((time) => (held ? held.push(() => request(draw)) : draw(time)));
  addEventListener("click", () => (clickedAt = performance.now()), true);
}

export function pythonWasTold() {
  if (held || !(isLaunching || performance.now() - clickedAt < SAME_TAP_MS)) return;
  held = [];
  if (!isLaunching) late = setTimeout(release, LONGEST_WAIT_MS);
}

export function pythonAnswered() {
  if (!isLaunching) release();
}

export function firstScreenSent() {
  isLaunching = false;
  release();
}
