// One map: its picture, its cursor and its card.
// A tap or Enter sends `map:pick` from the figure; unless that is cancelled, the card opens. Closing sends `map:close`.

import { boxOf, Camera } from "./camera.js";
import { centreOf, detailsOf, drawing, legendKeys, make, pieceFacts, placeFacts, titleOf } from "./facts.js";
import { watchGestures } from "./gestures.js";
import { pointId, ringsOf } from "./table.js";
import { Tiles } from "./tiles.js";

const HEADINGS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
const ZOOMS = { "+": 1.5, "=": 1.5, "-": 1 / 1.5 };
const STRIDE = 50; // of the cursor on an open table
const TOKENS = ":is(.scenery, .pieces) > ";

function parsed(markup) {
  const holder = document.createElement("template");
  holder.innerHTML = markup;
  return holder.content.querySelector("svg");
}

export class Chart {
  constructor(figure) {
    const picture = figure.querySelector("svg");
    picture.remove();
    figure.append(figure.querySelector("template").content);
    this.figure = figure;
    for (const part of ["window", "stage", "card", "actions", "legend", "voice"]) this[part] = this.part(part);
    this.marks = drawing("g", {});
    this.ring = drawing("g", { class: "map-cursor" });
    this.ranges = drawing("g", { class: "map-ranges" });
    this.overlay = drawing("svg", { class: "map-overlay" }, this.ranges, this.marks, this.ring);
    this.camera = new Camera(this.window, this.stage, figure.id, () => this.covered());
    this.load(picture);

    watchGestures(this.window, this.camera, { tapped: (target, point) => this.tap(target, point), hint: this.part("hint") });
    this.window.addEventListener("keydown", (event) => this.press(event));
    figure.addEventListener("keydown", (event) => event.key === "Escape" && this.close());
    this.part("close").addEventListener("click", () => this.close());
    this.part("tools").addEventListener("click", (event) => {
      const tool = event.target.closest("[data-tool]")?.dataset.tool;
      if (tool === "home") this.camera.home();
      else if (tool) this.camera.zoom(tool === "in" ? 1.5 : 1 / 1.5);
    });
  }

  part(name) {
    return this.figure.querySelector(`.map-${name}`);
  }

  load(picture) {
    const board = (this.board = picture.querySelector(".board"));
    for (const name of ["y", "width", "height"]) board.removeAttribute(name);
    // The legend's own panel is kept, unseen, for the shapes that its samples refer to.
    const legend = picture.querySelector(".legend");
    board.prepend(picture.querySelector("defs"), drawing("defs", {}, legend));
    this.areas = new Map([...board.querySelectorAll(".areas > *")].map((area) => [area.dataset.area, area]));
    const tiles = new Tiles(board, this.areas.size);
    this.overlay.setAttribute("viewBox", board.getAttribute("viewBox"));
    this.stage.replaceChildren(board, this.overlay);
    this.part("title").textContent = titleOf(picture);
    this.camera.load(boxOf(board.getAttribute("viewBox")), board.dataset.focus && boxOf(board.dataset.focus), tiles);
    this.refresh();
  }

  replace(markup) {
    this.load(parsed(markup));
  }

  // Swaps in the layers that the markup has, and leaves the terrain as it is drawn.
  patch(markup) {
    const layers = parsed(markup);
    this.patchShapes?.remove();
    this.board.prepend((this.patchShapes = layers.querySelector("defs")));
    this.part("title").textContent = titleOf(layers);
    for (const layer of layers.querySelectorAll(":scope > g")) this.board.querySelector(`.${layer.classList[0]}`).replaceWith(layer);
    this.refresh();
  }

  refresh() {
    const keys = legendKeys(this.board.querySelector(".legend"));
    this.legend.lastElementChild.replaceChildren(...keys);
    this.legend.hidden = !keys.length;
    if (this.shown) this.describe(this.shown);
  }

  token(id) {
    return id ? this.board.querySelector(`${TOKENS}[data-token="${CSS.escape(id)}"]`) : null;
  }

  // A spot is {area, token, point}: two ids, either of which may be missing, and a point of the SVG.
  spotOf(id) {
    const element = this.token(id) ?? this.areas.get(id);
    return element && { area: element.dataset.area, token: element.dataset.token, point: centreOf(element) };
  }

  // What orders call a point of an open table.
  pointId(point) {
    return pointId(JSON.parse(this.board.dataset.ruler), point);
  }

  // The move and weapon ranges of a piece. Returns the points to keep in view.
  showRanges(id) {
    const holder = id && this.board.querySelector(`${TOKENS}[data-token="${CSS.escape(id)}"][data-rings]`);
    const { shapes, bounds } = ringsOf(holder ? JSON.parse(holder.dataset.rings) : [], this.camera.world);
    this.ranges.replaceChildren(...shapes);
    return bounds;
  }

  tokensAt({ area, token, point }) {
    const isHere = (each) => {
      if (area && this.areas.size > 1) return each.dataset.area === area;
      const { x, y } = centreOf(each);
      return token ? each.dataset.token === token : Math.hypot(x - point.x, y - point.y) < STRIDE;
    };
    const here = [...this.board.querySelectorAll(`${TOKENS}*`)].filter((each) => titleOf(each) && isHere(each));
    return here.sort((a, b) => Boolean(token) && (b.dataset.token === token) - (a.dataset.token === token));
  }

  tap(target, point) {
    const { area, token } = target.closest("[data-at]")?.dataset ?? {};
    this.pick({ area, token, point });
  }

  pick(spot) {
    this.moveCursor(spot);
    if (!this.figure.dispatchEvent(new CustomEvent("map:pick", { detail: spot, cancelable: true }))) return;
    if (!this.areas.has(spot.area) && !this.tokensAt(spot).length) return this.close();
    this.describe(spot);
    this.open([spot.point]);
    this.say(this.part("scroll").innerText);
  }

  // With no spot, the card has only what the page puts in `actions`.
  describe(spot) {
    this.shown = spot;
    this.inRange = this.showRanges(spot?.token);
    const area = this.areas.get(spot?.area);
    const place = area && !this.board.dataset.ruler ? placeFacts(area) : [];
    const isNews = (token) => detailsOf(token).length || !area || !titleOf(area).includes(titleOf(token));
    if (area && !place.length) place.push(make("p", "map-name", this.pointId(spot.point)));
    this.part("place").replaceChildren(...place);
    this.part("pieces").replaceChildren(...(spot ? this.tokensAt(spot).filter(isNews).map(pieceFacts) : []));
  }

  open(inView) {
    this.card.hidden = false;
    this.legend.open = false;
    this.part("scroll").scrollTop = 0;
    this.card.scrollIntoView({ block: "nearest" });
    if (this.inRange?.length) {
      // Closer for a piece that was just picked, so that a finger can place it. Closing the card goes back.
      const isFresh = !this.overview;
      this.overview ??= this.camera.view;
      this.camera.fit([...inView, ...this.inRange], isFresh);
    }
    this.camera.reveal([...inView, ...(this.inRange ?? [])]);
  }

  // For when the card has grown over the piece whose ranges are shown.
  uncover() {
    const ring = this.ranges.querySelector("circle");
    if (ring) this.camera.reveal([{ x: ring.cx.baseVal.value, y: ring.cy.baseVal.value }]);
  }

  close() {
    this.legend.open = false;
    if (this.card.hidden) return;
    if (this.card.contains(document.activeElement)) this.window.focus({ preventScroll: true });
    this.card.hidden = true;
    this.shown = null;
    this.ranges.replaceChildren();
    if (this.overview) this.camera.look(this.overview);
    this.overview = null;
    this.ring.replaceChildren();
    this.figure.dispatchEvent(new CustomEvent("map:close"));
  }

  covered() {
    const { hidden, offsetLeft, offsetWidth, offsetHeight } = this.card;
    if (hidden) return { left: 0, bottom: 0 };
    return offsetLeft ? { left: offsetLeft + offsetWidth, bottom: 0 } : { left: 0, bottom: offsetHeight };
  }

  say(text) {
    this.voice.replaceChildren(make("span", "", text));
  }

  outline({ area, token, point }, className) {
    const shape = this.areas.size > 1 && this.areas.get(area);
    // A ring would cut through a piece that fills its area.
    if (shape && (!token || this.token(token)?.dataset.at === shape.dataset.at)) return drawing("path", { d: shape.getAttribute("d"), class: className });
    const { x, y } = this.token(token) ? centreOf(this.token(token)) : point;
    // Wide enough to clear a large counter, whose figures it would hide.
    const { width, height } = this.token(token)?.getBBox() ?? { width: 0, height: 0 };
    const scale = this.token(token)?.transform.baseVal.consolidate()?.matrix.a ?? 1;
    return drawing("circle", { cx: x, cy: y, r: token ? Math.max(46, 0.62 * scale * Math.min(width, height)) : 20, class: className });
  }

  // Outlines areas and tokens, by their ids. While some are likely, the rest of the map is in shade.
  mark(likely = [], chosen = []) {
    const spots = (ids) => ids.map((id) => this.spotOf(id)).filter(Boolean);
    const lit = new Set(spots([...likely, ...chosen]).map((spot) => this.areas.get(spot.area)?.getAttribute("d")));
    const { x, y, width, height } = this.camera.world;
    const shade = drawing("path", { d: `M${x} ${y}h${width}v${height}h${-width}Z${[...lit].join("")}`, class: "shade" });
    this.marks.replaceChildren(
      ...(likely.length && this.areas.size > 1 ? [shade] : []),
      ...spots(likely).map((spot) => this.outline(spot, "likely")),
      ...spots(chosen).map((spot) => this.outline(spot, "chosen")),
    );
  }

  moveCursor(spot) {
    this.cursor = spot;
    this.ring.replaceChildren(this.outline(spot, "under"), this.outline(spot, "over"));
  }

  press(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ZOOMS) this.camera.zoom(ZOOMS[event.key], this.cursor && this.camera.onScreen(this.cursor.point));
    else if (event.key in HEADINGS) this.walk(this.cursor ? HEADINGS[event.key] : null);
    else if (event.key === "Home") this.camera.home();
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (this.cursor) this.pick(this.cursor);
    else this.walk(null);
    event.preventDefault();
  }

  // With no heading, the cursor appears in the middle of the frame.
  walk(heading) {
    const { x, y } = this.cursor?.point ?? this.camera.view;
    const [right, down] = heading ?? [0, 0];
    const onTable = { area: [...this.areas.keys()][0], point: { x: x + right * STRIDE, y: y + down * STRIDE } };
    const spot = this.areas.size > 1 ? this.nextArea(heading) : onTable;
    if (!spot) return;
    if (spot === onTable) spot.token = this.tokensAt(spot)[0]?.dataset.token;
    this.moveCursor(spot);
    this.camera.reveal([spot.point]);
    const area = this.areas.get(spot.area);
    const place = this.board.dataset.ruler ? [this.pointId(spot.point)] : area ? [titleOf(area), detailsOf(area)[0]] : [];
    this.say([...place, ...this.tokensAt(spot).map(titleOf)].filter(Boolean).join(". "));
  }

  nextArea(heading) {
    const here = this.areas.get(this.cursor?.area);
    const from = here ? centreOf(here) : this.camera.view;
    const [right, down] = (here && heading) || [0, 0];
    let best, least = Infinity;
    for (const area of this.areas.values()) {
      const point = centreOf(area);
      const [x, y] = [point.x - from.x, point.y - from.y];
      const [ahead, aside] = [x * right + y * down, Math.abs(x * down + y * right)];
      if ((right || down) && ahead <= aside / 2) continue;
      // Between two hexes equally ahead, the one nearer the row that the cursor came from, so that it does not drift.
      const cost = Math.hypot(x, y) + aside / 2 + Math.abs(point.y - (this.row ?? from.y)) / 20;
      if (cost < least) [best, least] = [{ area: area.dataset.area, point }, cost];
    }
    if (best) this.row = right ? from.y : best.point.y;
    return best;
  }
}
