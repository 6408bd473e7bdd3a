// Keeps the report's numbers in step with its filters.

const IS_COUNTED_AS = {
  new: (finding) => finding.age === "new",
  errors: (finding) => finding.severity === "error",
  warnings: (finding) => finding.severity !== "error",
};

const countOf = (findings, column) => findings.filter(IS_COUNTED_AS[column]).length;

function byTag(findings) {
  const found = new Map();
  for (const finding of findings) {
    for (const tag of finding.tags) (found.get(tag) ?? found.set(tag, []).get(tag)).push(finding);
  }
  return found;
}

/** The table of rules, or that of assets. Thousands of rows take seconds to lay out, so it shows them in pages. */
class Counts {
  static PAGE = 100;

  constructor(section) {
    this.section = section;
    this.columns = all("th[data-column]", section).map((cell) => cell.dataset.column);
    this.links = all("tbody a", section);
    this.more = section.querySelector(".more");
    this.limit = this.more ? Counts.PAGE : Infinity;
    this.more?.addEventListener("click", () => {
      const next = this.live[this.limit];
      this.limit += 5 * Counts.PAGE;
      this.paint();
      focusOn(next);
    });
  }

  count(findings, chosenTag) {
    this.found = byTag(findings);
    this.chosenTag = chosenTag;
    this.live = this.links.filter((link) => this.found.has(link.dataset.only));
    this.paint();
  }

  paint() {
    const shown = new Set(this.live.slice(0, this.limit));
    for (const link of this.links) show(link.closest("tr"), shown.has(link));
    for (const link of shown) {
      const [, ...cells] = link.closest("tr").cells;
      const findings = this.found.get(link.dataset.only);
      this.columns.forEach((column, n) => (cells[n].textContent = countOf(findings, column) || ""));
      link.ariaCurrent = link.dataset.only === this.chosenTag ? "true" : null;
    }
    this.section.querySelector("th span").textContent = this.live.length;
    if (!this.more) return;
    this.more.textContent = `Show more (${number(this.live.length - shown.size)} left)`;
    show(this.more, this.live.length > shown.size);
  }
}

function countGroup({ element, findings, matches }) {
  for (const badge of all(":scope > summary [data-column]", element)) {
    const count = countOf(matches, badge.dataset.column);
    badge.textContent = counted(count, badge.dataset.column);
    show(badge, count > 0);
  }
  element.querySelector(".matching").textContent = matches.length < findings.length ? ` of ${number(findings.length)}` : "";
}

/** A room says how many it has in all as well, so that a filter never makes it look sound. */
function countRoom(room, matching, whole) {
  const badge = room.querySelector("[data-only]");
  if (badge) badge.textContent = `${matching < whole ? `${number(matching)} of ` : ""}${counted(whole, "findings")}`;
}
