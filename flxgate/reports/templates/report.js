"use strict";
// Filters, searches and folds the report. Without it, the page still holds everything, and its links still work.

const PAGE = 50;
const byId = (id) => document.getElementById(id);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const plain = (text) => text.toLowerCase().replaceAll("\\", "/");
const number = (count) => count.toLocaleString("en");

// Each rule, asset and room that the findings can be narrowed to, by its tag.
const subjects = new Map(all("[data-only]").map((link) => {
  const folder = link.closest("td")?.querySelector("small")?.textContent;
  const name = link.dataset.name ?? link.textContent;
  return [link.dataset.only, { name, path: folder ? `${folder}/${name}` : name, row: link.closest("tr") }];
}));
const groups = all(".group").map((element) => ({
  element,
  age: element.parentElement.id,
  startsOpen: element.open,
  limit: PAGE,
  findings: all(".finding", element).map((card) => ({ card, tags: card.dataset.tags.split(" ") })),
}));
const assetRows = all("#by-asset tbody tr");
const rooms = all(".room");
const total = groups.reduce((sum, group) => sum + group.findings.length, 0);
let only = "";
let assetLimit = 2 * PAGE;
let matchingAssets = [];

function wordsOf(finding) {
  const names = () => finding.tags.map((tag) => subjects.get(tag).path).join(" ");
  const said = () => all("h3, p:not(.key), .diff > :not(.sides)", finding.card).map((part) => part.textContent).join(" ");
  return (finding.words ??= plain(`${said()} ${names()}`));
}

function show(element, isShown) {
  if (element.hidden === isShown) element.hidden = !isShown;
}

function showPage(group) {
  const shown = new Set(group.matches.slice(0, group.limit));
  for (const finding of group.findings) show(finding.card, shown.has(finding));
  const more = group.element.querySelector(".more");
  more.textContent = `Show more (${number(group.matches.length - shown.size)} left)`;
  show(more, group.matches.length > shown.size);
}

function showAssets() {
  const shown = new Set(matchingAssets.slice(0, assetLimit));
  for (const row of assetRows) show(row, shown.has(row));
  byId("more-assets").textContent = `Show more (${number(matchingAssets.length - shown.size)} left)`;
  show(byId("more-assets"), matchingAssets.length > shown.size);
}

function filterCounts(liveTags) {
  const liveRows = new Set([...liveTags].map((tag) => subjects.get(tag).row));
  for (const row of all("#by-rule tbody tr")) show(row, liveRows.has(row));
  matchingAssets = assetRows.filter((row) => liveRows.has(row));
  showAssets();
}

function filter() {
  const words = plain(byId("search").value).split(/\s+/).filter(Boolean);
  const severity = byId("severity")?.value;
  const age = byId("age")?.value;
  const isFiltered = Boolean(words.length || severity || age || only);
  const liveTags = new Set();
  let count = 0;
  for (const group of groups) {
    const found = age && age !== group.age ? [] : group.findings.filter((finding) =>
      (!severity || finding.card.classList.contains(severity)) && words.every((word) => wordsOf(finding).includes(word)));
    // The counts ignore `only`, so that any other rule or asset stays one click away.
    for (const finding of found) finding.tags.forEach((tag) => liveTags.add(tag));
    group.matches = only ? found.filter((finding) => finding.tags.includes(only)) : found;
    group.limit = PAGE;
    count += group.matches.length;
    showPage(group);
    show(group.element, group.matches.length > 0);
    group.element.open = words.length || only ? true : group.startsOpen;
    const isPart = group.matches.length < group.findings.length;
    group.element.querySelector(".matching").textContent = isPart ? `${number(group.matches.length)} shown` : "";
  }
  for (const section of all(".findings")) show(section, Boolean(section.querySelector(".group:not([hidden])")));
  if (total) filterCounts(liveTags);
  for (const room of rooms) {
    const name = plain(all("summary, .path", room).map((part) => part.textContent).join(" "));
    show(room, liveTags.has(room.id) || words.every((word) => name.includes(word)));
  }
  if (rooms.length) show(byId("rooms"), rooms.some((room) => !room.hidden));
  const scope = only ? `: only ${subjects.get(only).name}` : "";
  byId("status").textContent = isFiltered && total ? `${number(count)} of ${number(total)} findings${scope}` : "";
  show(byId("clear"), isFiltered);
  labelFold();
}

function labelFold() {
  byId("fold").textContent = document.querySelector(":is(.group, .room)[open]:not([hidden])") ? "Fold all" : "Unfold all";
}

function clearControls() {
  for (const control of all("#controls input, #controls select")) control.value = "";
}

// Whatever a link leads to is shown, even if it was filtered out, folded, or past the end of a page.
function reveal(target) {
  const group = groups.find(({ element }) => element.contains(target));
  const position = () => group.matches.findIndex(({ card }) => card === target);
  if (group ? position() < 0 : target.closest("[hidden]")) {
    only = "";
    clearControls();
    filter();
  }
  if (group && position() >= group.limit) {
    group.limit = position() + 1;
    showPage(group);
  }
  const fold = target.closest("details");
  if (fold) fold.open = true;
  target.scrollIntoView(target instanceof SVGElement ? { block: "center", inline: "center" } : {});
}

// The address holds what is shown, so that Back works and a link can be sent to someone.
function follow() {
  const id = location.hash.slice(1);
  const tag = id.replace(/^only-/, "");
  if (tag !== id && subjects.has(tag)) {
    only = tag;
    filter();
    if (!groups.some((group) => group.matches.length)) {
      clearControls();
      filter();
    }
    byId("findings").scrollIntoView();
  } else if (id && byId(id)) {
    reveal(byId(id));
  } else {
    only = "";
    filter();
  }
}

function go(hash) {
  if (location.hash === hash) follow();
  else location.hash = hash;
}

if (byId("controls")) {
  byId("controls").hidden = false;
  byId("controls").addEventListener("input", (event) => {
    if (event.target.id === "search") only = "";
    filter();
  });
  byId("clear").addEventListener("click", () => {
    clearControls();
    go("");
  });
  byId("fold").addEventListener("click", () => {
    const isOpening = byId("fold").textContent === "Unfold all";
    for (const fold of all(".group, .room")) fold.open = isOpening;
    labelFold();
  });
  for (const group of groups) {
    group.element.querySelector(".more").addEventListener("click", () => {
      group.limit += 4 * PAGE;
      showPage(group);
    });
  }
  byId("more-assets")?.addEventListener("click", () => {
    assetLimit += 10 * PAGE;
    showAssets();
  });
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href^='#']");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(link.dataset.only ? `#only-${link.dataset.only}` : link.getAttribute("href"));
  });
  document.addEventListener("toggle", labelFold, true);
  addEventListener("hashchange", follow);
  filter();
  if (location.hash) follow();
}
