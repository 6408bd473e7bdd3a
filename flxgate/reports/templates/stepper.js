// Steps from change to change, and says in the bar where the reader is.

const stepper = byId("stepper");
const assets = all(".asset");
const everyStep = all(".step");
let steps = [];
let current = null;
// An asset that was reached by its link. Near the page's end, it cannot be scrolled to the top of the screen.
let linked = null;

/** A change beside a drawing is seen together with the drawing. */
const frameOf = (step) => step.closest(".figure:has(.canvas)") ?? step;
const isFolded = (step) => Boolean(step.closest("details:not([open])"));

function isInSight(element) {
  const { top, bottom, height } = element.getBoundingClientRect();
  return height > 0 && Math.min(bottom, innerHeight) - Math.max(top, barHeight()) >= Math.min(height, 200) / 2;
}

const isAbove = (element) => element.getBoundingClientRect().top < barHeight() && !isInSight(element);

/** The list beside a drawing scrolls by itself. This gives -1 for a line that is past its top, and 1 past its bottom. */
function sideOfList(step) {
  const [line, list] = [step, step.closest(".words")].map((each) => each?.getBoundingClientRect());
  if (!list) return 0;
  return line.bottom <= list.top ? -1 : Number(line.top >= list.bottom);
}

/** The chosen change while it can be seen, and otherwise the first side or asset that can. */
function readersPlace() {
  if (linked && isInSight(linked)) return linked;
  if (current && isInSight(frameOf(current))) return sideOfList(current) ? frameOf(current) : current;
  const asset = assets.find((each) => !each.hidden && !isAbove(each));
  return asset && (all(".side", asset).find((side) => !isAbove(side)) ?? asset);
}

/** The number of the first step that is at an element, inside it or after it. */
function firstFrom(element) {
  const place = steps.findIndex((step) => step === element || element.compareDocumentPosition(step) & Node.DOCUMENT_POSITION_FOLLOWING);
  return place < 0 ? steps.length : place;
}

function step(by) {
  const here = readersPlace();
  if (!here) return goToStep(by > 0 ? 0 : -1);
  let place = firstFrom(here);
  if (here === current && here !== linked) return goToStep(steps[place] === here ? place + by : place - (by < 0));
  // A new asset is a step that holds others, and is behind the reader once its heading is.
  const isBehind = (each) => isAbove(each.querySelector(":scope > h2") ?? frameOf(each)) || sideOfList(each) < 0;
  while (here !== linked && place < steps.length && here.contains(steps[place]) && isBehind(steps[place])) place += 1;
  goToStep(place - (by < 0));
}

/** Goes to the first change of the next asset or side, or of the one before. */
function skip(kind, by) {
  const here = readersPlace();
  const holderOf = (element) => element.closest(`.${kind}`) ?? element.querySelector(`.${kind}`) ?? element.closest(".asset");
  if (!here) return goToStep(0);
  const holder = holderOf(here);
  let place = firstFrom(holder);
  if (by < 0) return goToStep(steps.length && firstFrom(holderOf(steps.at(place - 1))));
  while (holder.contains(steps[place] ?? null)) place += 1;
  goToStep(place);
}

function goToStep(place) {
  if (!steps.length) return;
  select(steps.at(place % steps.length));
  if (!stepper.contains(document.activeElement)) focusOn(current);
}

/** A change that was chosen by a click on its node leaves the drawing where it is. */
function select(entry, shouldCentre = true) {
  current?.removeAttribute("aria-current");
  unmarkBoxes();
  [current, linked] = [entry, null];
  entry.setAttribute("aria-current", "true");
  // An asset that is far down the page has only a guessed height until it has been on the screen.
  entry.closest(".asset").classList.remove("far");
  active = viewers.get(entry.closest(".figure")) ?? null;
  if (active && entry.dataset.part) {
    active.choose(entry.dataset.part, shouldCentre);
    scrollListTo(entry);
  }
  if (shouldCentre) bringIntoSight(frameOf(entry));
  if (active && entry.dataset.part) bringIntoSight(entry.closest(".words"));
  label();
}

function label() {
  const here = readersPlace();
  const place = here && here === current ? steps.indexOf(here.closest(".step")) : -1;
  const count = place < 0 ? counted(steps.length, "changes") : `Change ${place + 1} of ${steps.length}`;
  const output = stepper.querySelector("output");
  if (output.value !== count) output.value = count;
  const path = here?.closest(".asset").dataset.path ?? "";
  byId("at-asset").textContent = path.replace(/^.*\/|\.\w+$/g, "");
  byId("at-asset").title = path;
  byId("at-side").textContent = here?.closest(".side")?.ariaLabel ?? "";
  byId("at-graph").textContent = here?.closest(".figure")?.dataset.name ?? "";
}

/** What is filtered out or folded away is not stepped through. */
function listSteps() {
  steps = everyStep.filter((each) => !each.closest(".asset").hidden && !isFolded(each));
  label();
}

const STEP_KEYS = { n: 1, j: 1, p: -1, k: -1 };
const SKIP_KEYS = { a: "asset", s: "side" };

if (everyStep.length) {
  stepper.hidden = false;
  show(stepper.querySelector("[data-skip=asset]"), assets.length > 1);
  show(stepper.querySelector("[data-skip=side]"), Boolean(document.querySelector(".side")));
  document.addEventListener("keydown", (event) => {
    const key = shortcutOf(event);
    if (key in STEP_KEYS) step(STEP_KEYS[key]);
    else if (key in SKIP_KEYS) skip(SKIP_KEYS[key], event.shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
  });
  document.addEventListener("click", (event) => {
    const { target } = event;
    const { step: by, skip: kind } = target.closest("#stepper button")?.dataset ?? {};
    const part = target.closest(".figure [data-part]");
    const link = clickedLink(event);
    if (by) step(Number(by));
    else if (kind) skip(kind, event.shiftKey ? -1 : 1);
    else if (link) linked = byId(link.hash.slice(1));
    else if (part) {
      const entry = part.closest(".figure").querySelector(`li[data-part="${part.dataset.part}"]`);
      if (entry) select(entry, part === entry);
    } else if (target.closest("li.step, tr.step") && getSelection().isCollapsed) select(target.closest(".step"), false);
  });
  document.addEventListener("toggle", listSteps, true);
  for (const name of ["scroll", "hashchange"]) addEventListener(name, label, { capture: true, passive: true });
  linked = assets.find((asset) => `#${asset.id}` === location.hash);
  listSteps();
}
