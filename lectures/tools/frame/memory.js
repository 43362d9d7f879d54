// What outlasts a reload or a closed window: the place, the way back, and the clock.

const RESUME_MINUTES = 15; // a deck that is opened later than this starts afresh
const SETTLE_MS = 100;
const LONGEST_CLASS_MINUTES = 180;
const minutesSince = time => (Date.now() - time) / 60000;

let memory = null;
let started; // the time at which the clock stood at 0:00
let isSkipping = false;
let lastJump; // where it came from, where it landed, and when

// Call this only once the page has loaded: asked any earlier, Chromium may give a
// local file an empty storage. A browser may also refuse, and the deck still works.
function recall() {
  memory = {};
  try {
    const saved = JSON.parse(localStorage.getItem(location.pathname));
    const isSamePlace = !location.hash || saved.address === slides[current].id;
    if (isSamePlace && minutesSince(saved.time) < RESUME_MINUTES) ({ started, isSkipping } = memory = saved);
    lastJump ??= memory.lastJump;
  } catch {}
}

function remember() {
  if (!memory) return;
  const saved = { address: slides[current].id, step, started, isSkipping, lastJump, time: Date.now() };
  try {
    localStorage.setItem(location.pathname, JSON.stringify(saved));
  } catch {}
}

const minutesOf = slide => Number(slide.dataset.minutes);
const headingOf = slide => slide.querySelector("h1, h2");
const isTitle = slide => headingOf(slide).tagName === "H1";
const titleOf = number => (number === 0 || isTitle(slides[number]) ? number : titleOf(number - 1));

function plannedStart(number) {
  return slides.slice(titleOf(number), number).reduce((sum, slide) => sum + minutesOf(slide), 0);
}

function startClock(minutes) {
  started = Date.now() - minutes * 60000;
}

// Going on from a class's title starts the clock afresh, and it then runs wherever
// she goes. If there is none, or it is an earlier day's, she has come in mid-class.
function keepTime() {
  if (minutesSince(started) > LONGEST_CLASS_MINUTES) started = undefined;
  if (!started && minutesOf(slides[current]) && !isTitle(slides[current])) startClock(plannedStart(current));
}
