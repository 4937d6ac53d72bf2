// Times, on the page's own clock, the frame in which the screen comes to read a certain way.
(() => {
  const host = () => document.querySelector("flt-semantics-host");
  const reading = () => {
    const marked = host()?.querySelectorAll("[aria-label], [aria-checked], [aria-current], [aria-selected]") ?? [];
    const marks = [...marked].map((each) => [each.ariaLabel, each.ariaChecked, each.ariaCurrent, each.ariaSelected]);
    return [host()?.textContent, ...marks.flat()].join("\n");
  };
  const everything = { subtree: true, childList: true, characterData: true, attributes: true };
  const watch = (window.stopwatch = { reading, began: 0, seen: [] });

  // A frame has been painted once the next one begins, whoever's callback is first in it.
  const frame = {};
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) =>
    request((time) => {
      if (time !== frame.time) Object.assign(frame, { time, began: performance.now() });
      callback(time);
    });

  // With no pattern, any change will do.
  watch.expect = (pattern) => {
    const before = reading();
    const met = (now) => (pattern ? new RegExp(pattern).test(now) : now !== before);
    watch.seen = [];
    watch.ended = new Promise((done) => {
      const observer = new MutationObserver(() => {
        const now = reading();
        watch.seen.push(/\w+: \d+%$/m.exec(now.replace(/Dismiss/, "\n"))?.[0]);
        if (document.getElementById("splash") || !met(now)) return;
        observer.disconnect();
        requestAnimationFrame(() => done(frame.began));
      });
      observer.observe(document, everything);
    });
  };

  // A picture is painted in the frame after the browser has decoded it.
  watch.expectPicture = () => (watch.ended = new Promise((done) => (watch.onPicture = done)));
  const decoders = window.ImageDecoder?.prototype ?? {};
  const { decode } = decoders;
  decoders.decode = async function (...options) {
    const decoded = await decode.apply(this, options);
    const done = watch.onPicture;
    requestAnimationFrame(() => requestAnimationFrame(() => done?.(frame.began)));
    return decoded;
  };

  const begin = (event) => (watch.began = event.timeStamp);
  for (const type of ["pointerup", "keydown"]) addEventListener(type, begin, true);
  // A file's input is never in the document.
  const click = HTMLElement.prototype.click;
  HTMLElement.prototype.click = function () {
    this.addEventListener("change", begin, true);
    click.call(this);
  };
  addEventListener("flutter-first-frame", () => (watch.firstFrame = performance.now()));
  addEventListener("DOMContentLoaded", () => {
    watch.splash = document.getElementById("splash")?.innerText.trim();
    watch.parsed = performance.now();
  });
})();
