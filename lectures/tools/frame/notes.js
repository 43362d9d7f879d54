// The instructor's own window: the slide's note, what comes next, and the clock.
// It has no script of its own. The deck fills it, and listens to its keys.

let notesWindow = null;
let classBegan = null; // by the computer's clock

const minutesOf = slide => Number(slide.dataset.minutes);
const headingOf = slide => slide.querySelector("h1, h2");
const isTitle = slide => headingOf(slide).tagName === "H1";

function plannedStart(number) {
  if (number === 0 || isTitle(slides[number])) return 0;
  return plannedStart(number - 1) + minutesOf(slides[number - 1]);
}

// The clock waits on a class's title slide, and starts on plan at the next one.
function keepTime() {
  if (!minutesOf(slides[current])) return;
  if (isTitle(slides[current])) classBegan = null;
  else classBegan ??= Date.now() - plannedStart(current) * 60000;
}

function fillNotes() {
  if (!notesWindow || notesWindow.closed) return;
  const part = name => notesWindow.document.getElementById(name);
  const copyOf = element => [...element.cloneNode(true).childNodes];
  const slide = slides[current];
  const next = slides[current + 1];
  const start = plannedStart(current);
  const end = start + minutesOf(slide);
  const seconds = classBegan === null ? 0 : Math.floor((Date.now() - classBegan) / 1000);
  part("plan").textContent = minutesOf(slide) ? `${start}–${end}` : "–";
  part("clock").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  part("clock").classList.toggle("late", end > start && seconds > end * 60);
  part("now").replaceChildren(`${current + 1}. `, ...copyOf(headingOf(slide)));
  part("held").textContent = lastStep(slide) - step;
  part("note").replaceChildren(...[...slide.querySelectorAll("aside")].map(one => one.cloneNode(true)));
  part("next").replaceChildren(...(next ? copyOf(headingOf(next)) : ["–"]));
}

function openNotes() {
  if (notesWindow && !notesWindow.closed) return notesWindow.focus();
  notesWindow = open("", "", "popup,width=640,height=480");
  if (!notesWindow) return openContents(contents.dataset.blocked);
  const page = notesWindow.document;
  page.write(`<!doctype html><html lang="${root.lang}">${document.getElementById("_notes").innerHTML}`);
  page.close();
  notesWindow.addEventListener("keydown", obey);
  notesWindow.setInterval(fillNotes, 1000);
  fillNotes();
}

addEventListener("pagehide", () => notesWindow?.close());
