// The instructor's own window: the slide's note, what comes next, and the clock.
// It is this same file, opened with ?notes. It keeps no place of its own: it sends
// its keys to the deck, and keeps asking where the deck is. So either window can
// be reloaded, and the deck never waits for the notes or reaches into them.

const isNotes = location.search === "?notes" && Boolean(opener);
const ASK_EVERY_MS = 250;
let notesWindow = null;

// In the deck

function openNotes() {
  if (notesWindow && !notesWindow.closed) return notesWindow.focus();
  notesWindow = open(location.href.split(/[?#]/)[0] + "?notes", "", "popup,width=640,height=480");
  if (!notesWindow) openContents(contents.dataset.blocked);
}

function answerNotes({ source, data }) {
  if (source?.opener !== window) return;
  notesWindow = source;
  if (data.key) act(data.key);
  if (data.hash) jump(data.hash);
  source.postMessage({ number: current, steps: step, started, isSkipping, isBlank: isBlank() }, "*");
}

// In the notes

function tellDeck(message = {}) {
  if (!opener || opener.closed) close(); // reopening the deck resumes it
  else opener.postMessage(message, "*");
}

function fillNotes({ source, data }) {
  if (source !== opener || !slides[data.number]) return;
  const part = name => document.getElementById("_" + name);
  const copyOf = element => [...element.cloneNode(true).childNodes];
  const titled = slide => [...copyOf(headingOf(slide)), isOptional(slide) ? ` ${part("notes").dataset.optional}` : ""];
  const slide = slides[data.number];
  const isSame = data.number === current && data.isSkipping === isSkipping;
  ({ number: current, isSkipping } = data);
  const next = slides[neighbour(current, 1)];
  const start = plannedStart(data.number);
  const end = start + minutesOf(slide);
  const seconds = data.started ? Math.floor(60 * minutesSince(data.started)) : 0;
  part("plan").textContent = minutesOf(slide) ? `${start}–${end}` : "–";
  part("clock").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  part("clock").classList.toggle("late", end > start && seconds > end * 60);
  part("blanked").hidden = !data.isBlank;
  root.classList.toggle("skipping", Boolean(isSkipping));
  part("held").textContent = lastStep(slide) - data.steps;
  if (isSame && part("now").textContent) return;
  part("now").replaceChildren(`${current + 1}. `, ...titled(slide));
  part("note").replaceChildren(...[...slide.querySelectorAll("aside")].map(one => one.cloneNode(true)));
  part("next").replaceChildren(...(next ? titled(next) : ["–"]));
}

// A new window may open over the slides, and a note may give the answer away.
function showNotes(isAsked) {
  history.replaceState({ isAsked }, ""); // a reload need not ask again
  document.getElementById("_note").hidden = !isAsked;
  document.getElementById("_reveal").hidden = isAsked;
}

function startNotes() {
  showNotes(Boolean(history.state?.isAsked));
  root.className = "notes";
  document.title = document.getElementById("_notes").dataset.title;
  document.getElementById("_blanked").hidden = true;
  addEventListener("message", fillNotes);
  setInterval(tellDeck, ASK_EVERY_MS);
  tellDeck();
}
