// Picking, saving, sharing and printing. A tap's permission can lapse on its way through Python.
import { transfer } from "comlink";

const element = (id) => document.getElementById(id);

export const onIos = navigator.vendor.startsWith("Apple") && navigator.maxTouchPoints > 1;

// Flutter would freeze the page for a third of a second for each megabyte that it passed on, so the page
// reads the file itself. Flutter's input is outside the document, so it is caught as Flutter listens to it.
let picked;
const notePick = ({ target }) => ([picked] = target.files);
const listen = EventTarget.prototype.addEventListener;
HTMLInputElement.prototype.addEventListener = function (...listening) {
  if (this.type === "file") listen.call(this, "change", notePick);
  listen.apply(this, listening);
};

// Nothing, if it has been moved or cannot be read.
export async function readPicked() {
  const bytes = await picked?.arrayBuffer().catch(() => undefined);
  return bytes && transfer(bytes, [bytes]);
}

// Asks for a fresh tap and acts inside it. False if the user cancels.
function afterTap(verb, subject, act) {
  const dialog = element("gesture");
  element("gesture-text").textContent = `${subject} is ready.`;
  element("gesture-go").textContent = verb;
  return new Promise((done) => {
    dialog.onclose = () => done(false);
    element("gesture-cancel").onclick = () => dialog.close();
    element("gesture-go").onclick = () => {
      done(act());
      dialog.close();
    };
    dialog.showModal();
  });
}

function withGesture(verb, subject, act) {
  return navigator.userActivation?.isActive ? act() : afterTap(verb, subject, act);
}

function download(file) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  // Safari reads the file only once the user has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  return true;
}

async function share(file, verb) {
  const offer = () => navigator.share({ files: [file] }).then(() => true);
  try {
    return await withGesture(verb, file.name, offer);
  } catch (error) {
    if (error.name === "AbortError") return false;
    // Chromium refuses some types of file only when asked to share them.
    return onIos ? afterTap("Save", file.name, () => download(file)) : download(file);
  }
}

const canShare = (file) => navigator.canShare?.({ files: [file] });

export async function saveFile(name, content, type) {
  const file = new File([content], name, { type });
  if (!onIos) return download(file);
  // A home-screen app on iOS reaches Files through the share sheet.
  return canShare(file) ? share(file, "Save") : withGesture("Save", name, () => download(file));
}

export async function shareFile(name, content, type) {
  const file = new File([content], name, { type });
  return canShare(file) ? share(file, "Share") : saveFile(name, content, type);
}

export async function printPage(html) {
  element("paper")?.remove();
  const paper = Object.assign(document.createElement("iframe"), { id: "paper", srcdoc: html, inert: true });
  paper.sandbox = "allow-modals allow-same-origin";
  await new Promise((loaded) => {
    paper.onload = loaded;
    document.body.append(paper);
  });
  const print = () => paper.contentWindow.print();
  await (onIos ? withGesture("Print", "The page", print) : print());
}
