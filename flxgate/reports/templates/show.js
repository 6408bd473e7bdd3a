// Follows links to events, functions and actors, and searches the drawings.

const MOST_LISTED = 200;
const finder = byId("finder");
const boxes = all(".scene [id]").map((box) => {
  // The tooltip has in full what the box cuts short.
  const texts = all("title, text", box).map((part) => part.textContent);
  return { box, name: texts[0].split("\n")[0], texts, text: squeezed(texts.join("\n")) };
});
let matches = [];
let place = -1;

/** So that `PrintString` finds `Print String`. */
function squeezed(text) {
  return plain(text).replace(/[ _]/g, "");
}

function showBox(box) {
  const figure = box.closest(".figure");
  active = viewers.get(figure);
  unmarkBoxes();
  box.classList.add("current");
  active.centre(box);
  for (const old of all(".actors [aria-current]")) old.removeAttribute("aria-current");
  const line = figure.querySelector(`.actors a[href="#${box.id}"]`)?.parentElement;
  line?.setAttribute("aria-current", "true");
  if (line) scrollListTo(line);
  bringIntoSight(figure);
  place = matches.findIndex((match) => match.box === box);
  label();
}

function label() {
  const isSearching = wordsIn(finder.querySelector("input")).length > 0;
  const count = place < 0 ? `${number(matches.length)} found` : `${number(place + 1)} of ${number(matches.length)}`;
  finder.querySelector("output").value = isSearching ? count : "";
  byId("at-graph").textContent = matches[place]?.box.closest(".figure").dataset.name ?? "";
  for (const button of all("button", finder)) button.disabled = !matches.length;
}

function lineOf({ box, name, texts }, words) {
  const [line, link, where] = ["li", "a", "small"].map((tag) => document.createElement(tag));
  const isFound = (text) => words.some((word) => squeezed(text).includes(word));
  const reason = isFound(name) ? "" : texts.join("\n").split("\n").find(isFound);
  Object.assign(link, { href: `#${box.id}`, textContent: name });
  where.className = "faint";
  where.textContent = `in ${box.closest(".figure").dataset.name}${reason ? `: ${reason.slice(0, 80)}` : ""}`;
  line.append(link, " ", where);
  return line;
}

function search() {
  const words = wordsIn(finder.querySelector("input")).map(squeezed);
  matches = words.length ? boxes.filter(({ text }) => words.every((word) => text.includes(word))) : [];
  const isInName = ({ name }) => words.every((word) => squeezed(name).includes(word));
  matches = [...matches.filter(isInName), ...matches.filter((match) => !isInName(match))];
  place = -1;
  const list = byId("matches").firstElementChild;
  list.replaceChildren(...matches.slice(0, MOST_LISTED).map((match) => lineOf(match, words)));
  if (matches.length > MOST_LISTED) {
    list.appendChild(document.createElement("li")).textContent = `and ${number(matches.length - MOST_LISTED)} more, which Next goes on to`;
  }
  show(byId("matches"), matches.length > 0);
  label();
}

function step(by) {
  if (matches.length) showBox(matches.at(place < 0 && by < 0 ? -1 : (place + by) % matches.length).box);
}

function follow() {
  const target = byId(location.hash.slice(1));
  if (!target?.closest(".scene")) return;
  showBox(target);
  focusOn(target);
}

function openLink(event) {
  const link = clickedLink(event);
  const address = link?.getAttribute("href");
  if (!link || !byId(address.slice(1)).closest(".scene")) return;
  event.preventDefault();
  // Back then returns to the call.
  if (link.closest(".scene")) history.replaceState(null, "", `#${link.firstElementChild.id}`);
  if (address !== location.hash) history.pushState(null, "", address);
  follow();
}

if (finder && boxes.length) {
  finder.hidden = false;
  finder.addEventListener("input", search);
  for (const button of all("button", finder)) button.addEventListener("click", () => step(Number(button.dataset.step)));
  document.addEventListener("keydown", (event) => {
    const key = shortcutOf(event);
    if (event.key === "Enter" && event.target.matches("input")) step(event.shiftKey ? -1 : 1);
    else if (key === "n" || key === "p") step(key === "n" ? 1 : -1);
    else if (key === "/") finder.querySelector("input").select();
    else return;
    event.preventDefault();
  });
  document.addEventListener("click", (event) => {
    const actor = event.target.closest(".name.placed");
    if (actor) showBox(actor);
    else openLink(event);
  });
  addEventListener("hashchange", follow);
  // The browser scrolls to the address's id by itself while the page loads.
  addEventListener("load", follow);
  label();
}
