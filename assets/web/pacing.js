// Lets a tap's press and its result share one frame.
//
// After a touch the browser puts frames before messages. Where frames are slow, the ripple would keep Python's
// answer waiting for a tenth of a second, and slow Python down meanwhile.
const LONGEST_WAIT_MS = 60;
// Flutter tells Python of a tap at once. Anything later, such as a scroll, must not hold up a frame.
const SAME_TAP_MS = 20;

let clickedAt = -Infinity;
let answer;
let answered = () => {};

export function paceFrames() {
  const request = requestAnimationFrame.bind(window);
  window.requestAnimationFrame = (draw) => request((time) => (answer ? answer.then(() => request(draw)) : draw(time)));
  addEventListener("click", () => (clickedAt = performance.now()), true);
}

export function asked() {
  if (answer || performance.now() - clickedAt > SAME_TAP_MS) return;
  answer = new Promise((done) => {
    const late = setTimeout(() => answered(), LONGEST_WAIT_MS);
    answered = () => {
      clearTimeout(late);
      answer = undefined;
      done();
    };
  });
}

export const heard = () => answered();
