// Filters, searches and folds the report. Without it, the page still holds everything, and its links still work.

const PAGE = 50;

// Each rule, asset and room that the findings can be narrowed to, by its tag.
const subjects = new Map(all("[data-only]").map((link) => {
  const folder = link.closest("td")?.querySelector("small")?.textContent;
  const name = link.dataset.name ?? link.textContent;
  return [link.dataset.only, { name, path: folder ? `${folder}/${name}` : name }];
}));
const groups = all(".group").map((element) => ({
  element,
  limit: PAGE,
  findings: all(".finding", element).map((card) => ({
    card,
    tags: card.dataset.tags.split(" "),
    age: element.parentElement.id,
    severity: card.classList.contains("error") ? "error" : "warning",
  })),
}));
const findings = groups.flatMap((group) => group.findings);
const findingsByTag = byTag(findings);
const [ruleCounts, assetCounts] = all("#counts section").map((section) => new Counts(section));
const controls = all("#controls :is(input, select)");
const rooms = all(".room");
const folds = all(".group, .room");
const startsOpen = folds.map((fold) => fold.open);
// The rule, and the asset or room, that the findings are narrowed to, and the id that a link last led to.
let chosen = { rule: "", in: "", at: "" };

function wordsOf(finding) {
  const names = () => finding.tags.map((tag) => subjects.get(tag).path).join(" ");
  const said = () => all("h3, p:not(.key), li, .paste pre, .diff > :not(.sides)", finding.card).map((part) => part.textContent);
  return (finding.words ??= plain(`${said().join(" ")} ${names()}`));
}

function showPage(group) {
  const shown = new Set(group.matches.slice(0, group.limit));
  for (const finding of group.findings) show(finding.card, shown.has(finding));
  const more = group.element.querySelector(".more");
  more.textContent = `Show more (${number(group.matches.length - shown.size)} left)`;
  show(more, group.matches.length > shown.size);
}

const narrowed = (list, tag) => (tag ? list.filter((finding) => finding.tags.includes(tag)) : list);

/** A search or a choice unfolds the groups that are left. */
function usualFolds() {
  const isNarrowed = Boolean(wordsIn(byId("search")).length || chosen.rule || chosen.in);
  return folds.map((fold, n) => startsOpen[n] || (isNarrowed && fold.matches(".group")));
}

function setFolds(flags) {
  folds.forEach((fold, n) => (fold.open = flags[n]));
  labelFold();
}

function labelFold() {
  byId("fold").textContent = folds.some((fold) => fold.open && !fold.hidden) ? "Fold all" : "Unfold all";
}

/** Gives how many findings are left. */
function filter() {
  const words = wordsIn(byId("search"));
  const [severity, age] = [byId("severity")?.value, byId("age")?.value];
  const found = findings.filter((finding) => (!age || finding.age === age) && (!severity || finding.severity === severity)
    && words.every((word) => wordsOf(finding).includes(word)));
  // Each table ignores its own choice, so that any other row stays one click away.
  const ofRule = narrowed(found, chosen.rule);
  ruleCounts?.count(narrowed(found, chosen.in), chosen.rule);
  assetCounts?.count(ofRule, chosen.in);
  const matches = new Set(narrowed(ofRule, chosen.in));
  for (const group of groups) {
    group.matches = group.findings.filter((finding) => matches.has(finding));
    group.limit = PAGE;
    showPage(group);
    countGroup(group);
    show(group.element, group.matches.length > 0);
  }
  for (const section of all(".findings")) show(section, Boolean(section.querySelector(".group:not([hidden])")));
  filterRooms(words, byTag(ofRule));
  const names = [chosen.rule, chosen.in].filter(Boolean).map((tag) => subjects.get(tag).name);
  const isFiltered = Boolean(words.length || severity || age || names.length);
  const scope = names.length ? `: only ${names.join(" in ")}` : "";
  byId("status").textContent = isFiltered && findings.length ? `${number(matches.size)} of ${counted(findings.length, "findings")}${scope}` : "";
  show(byId("clear"), isFiltered);
  setFolds(usualFolds());
  return matches.size;
}

function filterRooms(words, found) {
  for (const room of rooms) {
    const name = plain(all("summary :is(b, span), .path", room).map((part) => part.textContent).join(" "));
    show(room, found.has(room.id) || words.every((word) => name.includes(word)));
    countRoom(room, found.get(room.id)?.length ?? 0, findingsByTag.get(room.id)?.length);
  }
  if (rooms.length) show(byId("rooms"), rooms.some((room) => !room.hidden));
}

function currentView() {
  const open = runsOf(folds.map((fold) => fold.open));
  return {
    ...Object.fromEntries(controls.map((control) => [control.id, control.value])),
    ...chosen,
    open: open === runsOf(usualFolds()) ? "" : open,
    more: groups.some(({ limit }) => limit > PAGE) ? groups.map(({ limit }) => limit).join(".") : "",
  };
}

/** An address may be mistyped, or be that of another report, so what this page does not have is passed over. */
function applyView(view) {
  for (const control of controls) {
    control.value = view[control.id] ?? "";
    if (control.selectedIndex < 0) control.value = "";
  }
  const known = (tag) => (subjects.has(tag) ? tag : "");
  chosen = { rule: known(view.rule), in: known(view.in), at: view.at ?? "" };
  const count = filter();
  if (view.open) setFolds(flagsOf(view.open, folds.length));
  const limits = (view.more ?? "").split(".").map(Number);
  groups.forEach((group, n) => limits[n] > PAGE && showUpTo(group, limits[n]));
  return count;
}

function showUpTo(group, limit) {
  group.limit = Math.max(group.limit, limit);
  showPage(group);
}

/** Whatever a link leads to is shown, even if it was filtered out, folded, or past the end of a page. */
function reveal(target) {
  const group = groups.find(({ element }) => element.contains(target));
  const position = () => group.matches.findIndex(({ card }) => card === target);
  if (group ? position() < 0 : target.closest("[hidden]")) applyView({ at: target.id });
  if (group) showUpTo(group, position() + 1);
  const fold = target.closest("details");
  if (fold) fold.open = true;
}

/** Shows what the address says, so that Back works and a link can be sent to someone. */
function follow() {
  const view = viewAt(location.hash);
  applyView(view);
  for (const old of all(".target")) old.classList.remove("target");
  const target = byId(view.at);
  if (target) {
    reveal(target);
    // The browser's own `:target` knows only an address that is nothing but the id.
    target.classList.add("target");
    target.scrollIntoView(target instanceof SVGElement ? { block: "center", inline: "center" } : {});
    focusOn(target.querySelector(":scope > summary") ?? target);
  } else if (chosen.rule || chosen.in) {
    byId("findings").scrollIntoView();
    focusOn(document.querySelector(".group:not([hidden]) > summary") ?? byId("clear"));
  }
}

/** A step that Back undoes. */
function go(view) {
  const address = addressOf(view);
  if (address !== (location.hash || "#")) history.pushState(null, "", address);
  follow();
}

/** Typing and folding are too small to be steps of their own. */
function remember() {
  const address = addressOf(currentView());
  if (address !== (location.hash || "#")) history.replaceState(null, "", address);
}

/** A reader who goes elsewhere by hand has left the place that a link led to. */
function rememberWithoutPlace() {
  chosen.at = "";
  remember();
}

function rememberFolds() {
  labelFold();
  // An address that names a place unfolds it, so a place that was folded away is dropped.
  if (byId(chosen.at)?.closest("details")?.open === false) rememberWithoutPlace();
  else if (viewAt(location.hash).open !== currentView().open) remember();
}

function narrowTo(link) {
  const choice = { [link.closest("#by-rule") ? "rule" : "in"]: link.dataset.only };
  const view = { ...currentView(), open: "", more: "", at: "", ...choice };
  go(applyView(view) ? view : choice);
}

function goTo(id) {
  reveal(byId(id));
  go({ ...currentView(), at: id });
}

if (byId("controls")) {
  byId("controls").hidden = false;
  byId("controls").addEventListener("input", (event) => {
    if (event.target.id === "search") chosen.rule = chosen.in = "";
    filter();
    rememberWithoutPlace();
  });
  byId("clear").addEventListener("click", () => {
    go({});
    byId("controls").scrollIntoView({ block: "nearest" });
    focusOn(byId("controls"));
  });
  byId("fold").addEventListener("click", () => {
    setFolds(Array(folds.length).fill(byId("fold").textContent === "Unfold all"));
    rememberWithoutPlace();
  });
  for (const group of groups) {
    group.element.querySelector(".more").addEventListener("click", () => {
      const next = group.matches[group.limit].card;
      showUpTo(group, group.limit + 4 * PAGE);
      focusOn(next);
      rememberWithoutPlace();
    });
  }
  document.addEventListener("click", (event) => {
    const link = clickedLink(event);
    if (!link) return;
    event.preventDefault();
    if (link.dataset.only) narrowTo(link);
    else goTo(link.hash.slice(1));
  });
  // Unfolding all sends an event for each fold, and only the last is acted on.
  let waiting;
  document.addEventListener("toggle", () => {
    clearTimeout(waiting);
    waiting = setTimeout(rememberFolds);
  }, true);
  addEventListener("hashchange", follow);
  follow();
}
