// The place in the deck is kept in the address (the slide) and in the history's
// state (how much of it is shown), so that Back and a reload both return to it.

const root = document.documentElement;
const slides = [...document.querySelectorAll("section")];
const contents = document.querySelector("dialog");
// A finger and a small screen, either way up. A narrow window on a laptop is not one.
const phone = matchMedia(`
  screen and (pointer: coarse) and (orientation: portrait) and (max-width: 900px),
  screen and (pointer: coarse) and (orientation: landscape) and (max-height: 500px)`);
let current = 0;
let step = 0;
let pageWidth = innerWidth; // it changes when a phone is turned

const pieces = slide => [...slide.querySelectorAll("[data-step]")];
const lastStep = slide => Math.max(0, ...pieces(slide).map(piece => piece.dataset.step));
const isOptional = slide => slide.dataset.optional === "1";
const isBlank = () => root.classList.contains("blank");
const onStage = () => root.classList.contains("stage");

function isTooWide(slide) {
  const boxes = [slide, ...slide.querySelectorAll(".table, .formula, pre")];
  return boxes.some(box => box.scrollWidth > box.clientWidth + 1);
}

const overflows = slide => isTooWide(slide) || slide.scrollHeight > slide.clientHeight;

// The exhibit is centred, so it has room above it if the words beside it are taller.
function wordsOverflow(slide) {
  const exhibit = slide.querySelector(".exhibit");
  const hasRoom = exhibit?.firstElementChild.offsetTop > exhibit?.offsetTop;
  return hasRoom && !isTooWide(slide) && overflows(slide);
}

function shrinkWhile(isTooFull, slide, property, largest, smallest) {
  for (let size = largest; size > smallest; size *= 0.97) {
    slide.style.setProperty(property, size);
    if (!isTooFull(slide)) return;
  }
}

// Shrink what overflows: the table, or the words beside it, or failing that everything.
function fit(slide) {
  for (const property of ["--shrink", "--words"]) slide.style.setProperty(property, 1);
  shrinkWhile(() => overflows(slide) && !wordsOverflow(slide), slide, "--table", 1.08, 0.8);
  shrinkWhile(wordsOverflow, slide, "--words", 1, 0.85);
  shrinkWhile(overflows, slide, "--shrink", 1, 0.1);
}

// On a phone, a table gives up its margins, and then some size, before any column.
function fitTables(slide) {
  for (const box of slide.querySelectorAll(".table")) {
    box.classList.remove("tight");
    box.classList.toggle("tight", box.scrollWidth > box.clientWidth);
  }
}

function show(number, steps) {
  slides[current].classList.remove("current");
  current = number;
  if (Math.abs(current - lastJump?.to) > DETOUR_SLIDES) lastJump = null;
  const slide = slides[current];
  step = Math.min(steps, lastStep(slide));
  slide.classList.add("current");
  root.classList.toggle("first", current === 0);
  root.classList.toggle("skipping", Boolean(isSkipping));
  for (const piece of pieces(slide)) piece.classList.toggle("held", piece.dataset.step > step);
  if (onStage()) fit(slide);
  keepTime();
  remember();
}

function go(number, steps) {
  if (!slides[number]) return;
  show(number, steps);
  history.replaceState({ step }, "", "#" + slides[current].id);
}

const DETOUR_SLIDES = 3; // any further from where a jump landed, she has carried on

function noteJump(number) {
  if (number !== current) lastJump = { from: current, step, to: number, started, time: Date.now() };
}

function leap(number, steps) {
  if (!slides[number]) return;
  noteJump(number);
  go(number, steps);
}

// The clock returns too, in case the detour passed a title. A second press undoes this.
function returnFromJump() {
  const jumped = lastJump;
  if (!(minutesSince(jumped?.time) < RESUME_MINUTES)) return;
  noteJump(jumped.from);
  started = jumped.started;
  go(jumped.from, jumped.step);
}

// The next slide in this direction, which is 1 or -1.
function neighbour(number, direction) {
  do number += direction;
  while (isSkipping && slides[number] && isOptional(slides[number]));
  return number;
}

function on() {
  const slide = slides[current];
  if (step < lastStep(slide)) return go(current, step + 1);
  if (isTitle(slide) && minutesOf(slide)) startClock(minutesOf(slide));
  go(neighbour(current, 1), 0);
}

function back() {
  if (step > 0) go(current, step - 1);
  else go(neighbour(current, -1), Infinity);
}

function switchSkipping() {
  isSkipping = !isSkipping;
  show(current, step);
}

// A slide's address, or its number, or a part as it is spoken: 3.4 for 03.4.
function slideAt(address) {
  const find = id => slides.findIndex(slide => slide.id === id);
  if (find(address) >= 0) return find(address);
  if (/^\d+$/.test(address)) return address <= slides.length ? address - 1 : -1;
  return address ? find("0" + address) : 0;
}

function followAddress() {
  const number = slideAt(location.hash.slice(1));
  if (number < 0) return openContents(`${contents.dataset.unknown} ${location.hash}`);
  contents.close();
  noteJump(number);
  show(number, history.state?.step ?? 0);
  if (!onStage()) slides[current].scrollIntoView();
}

function jump(hash) {
  history.pushState(null, "", hash);
  followAddress();
}

function setLook(look) {
  for (const one of ["stage", "page", "paper"]) root.classList.toggle(one, one === look);
}

function suitTheScreen() {
  setLook(phone.matches ? "page" : "stage");
  show(current, step);
  if (phone.matches) {
    slides.forEach(fitTables);
    slides[current].scrollIntoView();
  }
  pageWidth = innerWidth;
}

function numberAndList() {
  const list = document.getElementById("_contents");
  slides.forEach((slide, number) => {
    // An address in English words is no help in another language.
    const address = root.lang === "en" || /^[\d.]+$/.test(slide.id) ? slide.id : "";
    const count = `${number + 1} / ${slides.length}`;
    slide.querySelector(".place").textContent = address ? `${address} · ${count}` : count;
    if (isTitle(slide) || number === 0) list.append(document.createElement("div"));
    const link = list.lastChild.appendChild(document.createElement("a"));
    link.href = "#" + slide.id;
    link.classList.toggle("title", isTitle(slide));
    for (const words of [number + 1, headingOf(slide).textContent, address]) {
      link.appendChild(document.createElement("span")).textContent = words;
    }
  });
}

function openContents(message = "") {
  document.getElementById("_message").textContent = message;
  if (!contents.open) contents.showModal();
  contents.querySelectorAll("a").forEach((link, number) => {
    link.ariaCurrent = number === current ? "page" : null;
    if (number === current) link.focus();
  });
}

// Up and down by a line; sideways, to the nearest line of the next column.
function moveInContents(key) {
  const links = [...contents.querySelectorAll("a")];
  const here = links.includes(document.activeElement) ? document.activeElement : links[current];
  const sign = key === "arrowdown" || key === "arrowright" ? 1 : -1;
  if (key === "arrowdown" || key === "arrowup") return links[links.indexOf(here) + sign]?.focus();
  const across = link => sign * (link.offsetLeft - here.offsetLeft);
  const distance = link => across(link) + Math.abs(link.offsetTop - here.offsetTop);
  links.filter(link => across(link) > 0).sort((a, b) => distance(a) - distance(b))[0]?.focus();
}

const blank = () => root.classList.toggle("blank");
const fullScreen = () => (document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen());
const keys = {
  arrowright: on, arrowdown: on, pagedown: on, " ": on,
  arrowleft: back, arrowup: back, pageup: back,
  home: () => leap(0, 0), end: () => leap(slides.length - 1, Infinity), backspace: returnFromJump,
  c: openContents, escape: openContents, "?": openContents,
  k: switchSkipping, n: openNotes, b: blank, ".": blank, f: fullScreen,
};

function act(key) {
  if (isBlank()) blank();
  else if (contents.open) contents.close();
  else keys[key]?.();
}

// A character that is none of our keys means that she takes this for her terminal.
// Whatever she then types keeps that up, but for Space, which she may mean as "on".
const TYPING_MS = 3000;
let lastTyped = -Infinity;
function isTyping(key) {
  if (key.length > 1 && key !== "backspace" && key !== "enter") {
    if (keys[key]) lastTyped = -Infinity;
    return false;
  }
  const isTyped = (key.length === 1 && !keys[key]) || performance.now() - lastTyped < TYPING_MS;
  if (isTyped && key !== " ") lastTyped = performance.now();
  return isTyped;
}

// A clicker's start button sends Esc, so its other buttons must close those contents.
let mayBeClicker = false;
function closesContents(key) {
  const isSideways = key === "arrowright" || key === "arrowleft";
  return ["pagedown", "pageup", "c", "escape"].includes(key) || (isSideways && mayBeClicker);
}

function obey(event) {
  focusCame = -Infinity; // the keyboard is in use, so the next click is meant
  if (!(onStage() || isNotes) || event.altKey || event.ctrlKey || event.metaKey) return;
  const key = event.key === " " && event.shiftKey ? "arrowleft" : event.key.toLowerCase();
  const looksBlank = isNotes ? !document.getElementById("_blanked").hidden : isBlank();
  const isForNotes = keys[key] === openNotes;
  if (isTyping(key) && !looksBlank) return event.preventDefault();
  if (contents.open) {
    if (closesContents(key) || isForNotes) contents.close();
    else if (key.startsWith("arrow")) moveInContents(key);
    else return;
    if (isForNotes && !isNotes) openNotes();
  } else if (isNotes && key === "enter") showNotes(true);
  else if (!keys[key] && !(looksBlank && key !== "shift")) return;
  else if (!isNotes) act(key);
  else if (keys[key] === openContents) openContents(); // its own, which the class does not see
  else if (looksBlank || (!isForNotes && keys[key] !== fullScreen)) tellDeck({ key });
  mayBeClicker = key === "escape";
  event.preventDefault();
}
addEventListener("keydown", obey);

// A click that selects, that clears a selection, or that only brings the focus back
// from another window, must leave the deck where it is.
const FOCUS_MS = 400; // the focus comes just before or just after that click's press
let focusCame = -Infinity;
let hadOtherUse = false;
addEventListener("focus", () => {
  focusCame = performance.now();
  hadOtherUse = true;
});
root.addEventListener("mousedown", () => {
  lastTyped = -Infinity;
  const isRefocusing = !document.hasFocus() || performance.now() - focusCame < FOCUS_MS;
  hadOtherUse = isRefocusing || !getSelection().isCollapsed;
});

const buttons = { _back: back, _on: on, _open: openContents, _reveal: () => showNotes(true) };
root.addEventListener("click", event => {
  const { target } = event;
  const link = target.closest("dialog a");
  const isSelecting = !getSelection().isCollapsed || target.closest("code, pre, footer");
  if (isBlank()) blank();
  else if (target.id in buttons) buttons[target.id]();
  else if (link) {
    event.preventDefault();
    contents.close();
    if (isNotes) tellDeck({ hash: link.hash });
    else jump(link.hash);
  } else if (onStage() && target.closest("section") && !hadOtherUse && !isSelecting) on();
});

function startDeck() {
  // On the page, the current slide is the one being read, so turning a phone keeps it.
  addEventListener("scroll", () => {
    if (!phone.matches || !root.classList.contains("page") || innerWidth !== pageWidth) return;
    const number = slides.findIndex(slide => slide.getBoundingClientRect().bottom > innerHeight / 4);
    if (number !== current) go(number, 0);
  });
  addEventListener("popstate", followAddress);
  addEventListener("resize", () => {
    if (onStage()) fit(slides[current]);
    else if (root.classList.contains("page") && innerWidth !== pageWidth) suitTheScreen();
  });
  // Printing measures an upright sheet, which is not a phone.
  phone.addEventListener("change", () => root.classList.contains("paper") || suitTheScreen());
  addEventListener("beforeprint", () => { setLook("paper"); slides.forEach(fit); });
  addEventListener("afterprint", suitTheScreen);
  addEventListener("message", answerNotes);
  addEventListener("pagehide", remember);

  history.scrollRestoration = "manual"; // or the browser's own guess may undo ours
  current = Math.max(slideAt(location.hash.slice(1)), 0);
  suitTheScreen();
  followAddress();
  addEventListener("load", () => setTimeout(resume, SETTLE_MS));
}

function resume() {
  recall();
  if (location.hash || slideAt(memory.address ?? "") <= 0) return show(current, step);
  history.replaceState({ step: memory.step }, "", "#" + memory.address);
  show(slideAt(memory.address), memory.step); // first, or it would count as a jump
  followAddress();
}

numberAndList();
if (isNotes) startNotes();
else startDeck();
