// What shows until the first screen is drawn.
import { home } from "./release.js";

const KEY = `wayworn.splash ${home}`;
const line = document.getElementById("splash-line");
const progress = document.getElementById("progress");

function add(parent, tag, text = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { textContent: text }));
}

// As wayworn.app.reports.glance made it.
export function showGlance() {
  try {
    const { title, rows, lines } = JSON.parse(localStorage.getItem(KEY));
    const splash = document.getElementById("splash");
    const glance = document.getElementById("glance");
    splash.querySelector("h1").textContent = title;
    splash.classList.add("glancing");
    for (const [name, standing, spent] of rows) {
      const row = add(glance, "div");
      if (name !== title) add(row, "span", name);
      add(row, "b", standing);
      add(row, "i").style.setProperty("--spent", spent);
    }
    for (const text of lines) add(glance, "p", text);
  } catch {
    // No table was open, or storage is blocked, which the app will say.
  }
}

export function saveGlance(glance) {
  try {
    localStorage.setItem(KEY, glance);
  } catch {
    // A stale one would mislead for a moment, but is not worth failing an action for.
  }
}

// Without a fraction the bar only shows that work is going on.
export function showProgress(text, fraction) {
  line.textContent ||= text;
  progress.hidden = false;
  if (fraction === undefined) progress.removeAttribute("value");
  else progress.value = fraction;
}

export function hideSplash() {
  // Flutter draws what it has been sent on its next frame.
  requestAnimationFrame(() => document.getElementById("splash")?.remove());
}
