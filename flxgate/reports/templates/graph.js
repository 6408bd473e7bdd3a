// Pans and zooms the drawings, and switches their version.

const READABLE_SCALE = 0.7;
const OPENING_SCALE = 0.8;
const LEAST_SCALE = 0.01;
const MOST_SCALE = 3;
const ZOOM_STEP = 1.3;
const PAN_STEP = 80;

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** Where a node or a comment box is, in the drawing's own units. This needs no layout, so it works off screen too. */
function rectOf(box) {
  const { e: x, f: y } = box.transform.baseVal[0].matrix;
  const body = box.querySelector(".body");
  return { x, y, width: body.width.baseVal.value, height: body.height.baseVal.value };
}

class Viewer {
  constructor(figure) {
    this.figure = figure;
    this.canvas = figure.querySelector(".canvas");
    this.svg = figure.querySelector(".canvas svg");
    const { x, y, width, height } = this.svg.viewBox.baseVal;
    this.opening = { x, y, width, height };
    this.view = null;
    this.part = null;
    this.pointers = new Map();
    figure.querySelector(".tools").hidden = false;
    figure.addEventListener("click", (event) => this.click(event));
    figure.addEventListener("focusin", () => (active = this));
    this.canvas.addEventListener("pointerdown", (event) => this.press(event));
    this.canvas.addEventListener("pointermove", (event) => this.drag(event));
    for (const name of ["pointerup", "pointercancel", "pointerleave"]) {
      this.canvas.addEventListener(name, (event) => this.pointers.delete(event.pointerId));
    }
    this.canvas.addEventListener("dragstart", (event) => event.preventDefault());
    this.canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    new ResizeObserver(() => this.resize()).observe(this.canvas);
  }

  get scene() {
    return this.svg.querySelector(".scene:not([hidden])");
  }

  /** A drawing in a folded section has no size until that is opened. */
  resize() {
    if (!this.canvas.clientWidth) return;
    if (this.view) return this.paint();
    this.fit(this.opening);
    if (this.view.scale >= READABLE_SCALE) return;
    const first = this.boxOf(0) ?? this.scene.querySelector(".start");
    if (!first) return;
    // Not all can be read at once, so it opens on the first change, or where the graph starts, with as much as fits.
    this.centre(first, OPENING_SCALE);
    const { x, y, width, height } = this.opening;
    const within = (middle, start, length, half) =>
      length < 2 * half ? start + length / 2 : clamp(middle, start + half, start + length - half);
    this.view.x = within(this.view.x, x, width, this.canvas.clientWidth / this.view.scale / 2);
    this.view.y = within(this.view.y, y, height, this.canvas.clientHeight / this.view.scale / 2);
    this.paint();
  }

  paint() {
    const { x, y, scale } = this.view;
    const width = this.canvas.clientWidth / scale;
    const height = this.canvas.clientHeight / scale;
    const [left, top] = [x - width / 2, y - height / 2];
    this.svg.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
    const grid = (scale < 0.2 ? 1024 : scale < 0.7 ? 128 : 32) * scale;
    this.canvas.style.backgroundSize = `${grid}px ${grid}px`;
    this.canvas.style.backgroundPosition = `${(-left * scale) % grid}px ${(-top * scale) % grid}px`;
  }

  fit({ x, y, width, height }) {
    const scale = clamp(Math.min(this.canvas.clientWidth / width, this.canvas.clientHeight / height), LEAST_SCALE, 1);
    this.view = { x: x + width / 2, y: y + height / 2, scale };
    this.paint();
  }

  fitAll() {
    const { x, y, width, height } = this.scene.getBBox();
    this.fit({ x: x - 30, y: y - 30, width: width + 60, height: height + 60 });
  }

  /**
   * Brings a box to the middle, large enough to read. Of a comment box, it is the heading that matters.
   * An event goes to the left, as what it runs is on its right.
   */
  centre(box, mostScale = 0.9) {
    const { x, y, width, height } = rectOf(box);
    const { clientWidth, clientHeight } = this.canvas;
    const scale = clamp(Math.min(clientWidth / (width + 40), clientHeight / (height + 60)), READABLE_SCALE, mostScale);
    const across = Math.min(width, clientWidth / scale - 40);
    const down = Math.min(height, clientHeight / scale - 60);
    const middle = box.matches(".source") ? x + clientWidth / scale / 2 - 50 : x + across / 2;
    this.view = { x: middle, y: y + down / 2, scale };
    this.paint();
  }

  pan(across, down) {
    this.view.x += across / this.view.scale;
    this.view.y += down / this.view.scale;
    this.paint();
  }

  /** What is under `point`, a place on the screen, stays there. */
  zoom(factor, point) {
    const frame = this.canvas.getBoundingClientRect();
    const across = point ? point.x - frame.x - frame.width / 2 : 0;
    const down = point ? point.y - frame.y - frame.height / 2 : 0;
    const scale = clamp(this.view.scale * factor, LEAST_SCALE, MOST_SCALE);
    const grown = scale / this.view.scale - 1;
    this.view.scale = scale;
    this.pan(across * grown, down * grown);
  }

  showVersion(name) {
    if (!this.svg.querySelector(`.scene[data-version="${name}"]`)) return;
    const from = this.boxOf(this.part);
    for (const scene of all(".scene", this.svg)) scene.toggleAttribute("hidden", scene.dataset.version !== name);
    for (const button of all("button[data-version]", this.figure)) {
      button.setAttribute("aria-pressed", button.dataset.version === name);
    }
    // The chosen node stays where it is on the screen, even if it was dragged between the versions.
    const to = this.boxOf(this.part);
    if (from && to) {
      const [was, now] = [rectOf(from), rectOf(to)];
      this.pan((now.x - was.x) * this.view.scale, (now.y - was.y) * this.view.scale);
    }
  }

  boxOf(part) {
    return this.scene.querySelector(`[data-part="${part}"]`);
  }

  choose(part, shouldMove) {
    this.part = part;
    if (!this.view) this.resize();
    if (!this.boxOf(part)) this.showVersion("both");
    for (const box of all(`[data-part="${part}"]`, this.svg)) box.classList.add("current");
    if (shouldMove && this.boxOf(part)) this.centre(this.boxOf(part));
  }

  command(name) {
    if (name === "fit") this.fitAll();
    else this.zoom(name === "in" ? ZOOM_STEP : 1 / ZOOM_STEP);
  }

  click(event) {
    active = this;
    const { target } = event;
    const { version, do: name } = target.closest("button")?.dataset ?? {};
    if (version) this.showVersion(version);
    else if (name) this.command(name);
    // The end of a drag is no click on what lies under the pointer.
    else if (this.hasDragged && event.detail && this.canvas.contains(target)) event.stopPropagation();
  }

  press(event) {
    this.pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    this.hasDragged = false;
  }

  drag(event) {
    const last = this.pointers.get(event.pointerId);
    const now = { x: event.clientX, y: event.clientY };
    const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    if (!last || (!this.hasDragged && distance(last, now) < 4)) return;
    this.hasDragged = true;
    this.canvas.setPointerCapture(event.pointerId);
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      // The drawing follows the point between two fingers, which moves half as far as one of them.
      this.pan((last.x - now.x) / 2, (last.y - now.y) / 2);
      this.zoom(distance(now, other) / (distance(last, other) || 1), { x: (now.x + other.x) / 2, y: (now.y + other.y) / 2 });
    } else this.pan(last.x - now.x, last.y - now.y);
    this.pointers.set(event.pointerId, now);
  }

  /** The wheel scrolls the page until the drawing has been clicked. A touchpad's pinch comes with Ctrl. */
  wheel(event) {
    if (!event.ctrlKey && !event.metaKey && document.activeElement !== this.canvas) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    this.zoom(Math.exp(-clamp(pixels, -40, 40) / 200), { x: event.clientX, y: event.clientY });
  }
}

document.documentElement.classList.add("live");
const viewers = new Map(all(".figure:has(.canvas)").map((figure) => [figure, new Viewer(figure)]));
let active = null;

/** The drawing that was last used, or else the first that is on the screen. */
function viewerInSight() {
  return [active, ...viewers.values()].find((viewer) => {
    const frame = viewer?.view && viewer.canvas.getBoundingClientRect();
    return frame && frame.bottom > 80 && frame.top < innerHeight;
  });
}

/** The key of a press that is meant for the page, and not for the browser or a field. */
function shortcutOf(event) {
  const isElsewhere = event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select");
  return isElsewhere ? "" : event.key.toLowerCase();
}

function unmarkBoxes() {
  for (const old of all(".scene .current")) old.classList.remove("current");
}

/** Of the bar that stays at the top of the screen. */
const barHeight = () => document.querySelector(".top-bar:not([hidden])")?.offsetHeight ?? 0;

/** Scrolls as little as it can. Of what is higher than the screen, it shows the top. */
function bringIntoSight(element) {
  const { top, bottom } = element.getBoundingClientRect();
  const [spareAbove, hiddenBelow] = [top - barHeight() - 6, bottom + 6 - innerHeight];
  scrollBy(0, Math.min(spareAbove, Math.max(hiddenBelow, 0)));
}

/** Scrolls the list beside a drawing to one of its lines. */
function scrollListTo(line) {
  const list = line.closest(".words");
  const above = clamp((list.clientHeight - line.offsetHeight) / 2, 0, list.clientHeight / 3);
  list.scrollTop += line.getBoundingClientRect().top - list.getBoundingClientRect().top - above;
}

const VERSION_KEYS = { 1: "before", 2: "both", 3: "after" };
const ZOOM_KEYS = { "+": "in", "=": "in", "-": "out", 0: "fit" };
const PAN_KEYS = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };

document.addEventListener("keydown", (event) => {
  const key = shortcutOf(event);
  if (key in VERSION_KEYS) viewerInSight()?.showVersion(VERSION_KEYS[key]);
  else if (key in ZOOM_KEYS) viewerInSight()?.command(ZOOM_KEYS[key]);
  else if (key in PAN_KEYS && event.target.matches(".canvas, .canvas *, .figure:has(.canvas) li")) {
    active.pan(...PAN_KEYS[key].map((sign) => sign * PAN_STEP));
  } else return;
  event.preventDefault();
});
