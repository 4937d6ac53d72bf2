// What shows until the first screen is drawn.
import { home } from "./release.js";

const KEY = `wayworn.splash ${home}`;
const line = document.getElementById("splash-line");
const progress = document.getElementById("progress");

export function showSavedLine() {
  try {
    line.textContent = localStorage.getItem(KEY);
  } catch {
    // Storage is blocked; the app will say so.
  }
}

export function saveLine(text) {
  try {
    localStorage.setItem(KEY, text);
  } catch {
    // A stale line would mislead, but is not worth failing an action for.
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
  requestAnimationFrame(() => setTimeout(() => document.getElementById("splash")?.remove()));
}
