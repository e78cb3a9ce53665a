// Draws a sheet with the ruleset's own art. Each terrain is drawn once and stamped, so that 10,000 cells keep up with a finger.

import { Camera } from "../map/camera.js";

const INK = "#2a2622";
const PAPER = "#f7f0dd";
const GOLD = "#ffd75e";
const MARKS = { true: "#d81e1e", false: "#f08c00" }; // by whether the flaw is fatal
const STAMP = 120; // half its side, in hundredths of a unit
const LABELLED = 0.24; // the scale from which ids can be read

function traced(outline) {
  return new Path2D(`M${outline.join(" ")}Z`);
}

function drawSymbol(pen, symbol) {
  const colour = (name) => (name === "owner" ? "#8f2a1d" : name);
  pen.lineCap = pen.lineJoin = "round";
  for (const shape of symbol.shapes) {
    const path = new Path2D(shape.path);
    Object.assign(pen, { globalAlpha: shape.opacity, fillStyle: colour(shape.fill), strokeStyle: colour(shape.stroke), lineWidth: shape.width });
    if (shape.fill) pen.fill(path);
    if (shape.stroke) pen.stroke(path);
  }
  pen.globalAlpha = 1;
}

function drawTerrain(pen, terrain, outline, variant) {
  const [path, layers] = [traced(outline), [terrain.ground, terrain.cover].filter(Boolean)];
  for (const ground of layers) {
    Object.assign(pen, { fillStyle: ground.colour, globalAlpha: ground.opacity }).fill(path);
  }
  Object.assign(pen, { strokeStyle: INK, globalAlpha: 0.2, lineWidth: 2 }).stroke(path);
  pen.globalAlpha = 1;
  for (const { motifs } of layers) if (motifs.length) drawSymbol(pen, motifs[variant % motifs.length]);
}

function drawLine(pen, path, { strokes }) {
  for (const { colour, width } of strokes) Object.assign(pen, { strokeStyle: colour, lineWidth: width * 100, lineCap: "round" }).stroke(path);
}

export function drawSwatch(canvas, outline, { terrain, symbol }) {
  const pen = canvas.getContext("2d");
  const scale = canvas.width / (symbol ? 105 : 2 * Math.max(...outline.flat()) + 10);
  pen.setTransform(scale, 0, 0, scale, canvas.width / 2, canvas.height / 2);
  if (symbol) return drawSymbol(pen, symbol);
  drawTerrain(pen, terrain, outline, 0);
  if (terrain.pen) drawLine(pen, new Path2D("M-65-35C10-55-10 55 65 35"), terrain.pen);
}

export class Canvas extends Camera {
  constructor(frame, sheet) {
    super(frame, frame.firstElementChild, null, () => ({ left: 0, bottom: 0 }));
    Object.assign(this, { sheet, marks: {}, cursor: [], stamps: new Map() });
  }

  measure() {
    if (this.world) super.measure();
  }

  refresh() {
    const { grid } = this.sheet;
    if (grid && grid.box !== this.world) {
      Object.assign(this, { view: undefined, cursor: [] });
      this.load(grid.box);
    } else if (this.view) this.sharpen();
  }

  sharpen() {
    this.request ||= requestAnimationFrame(() => {
      this.request = 0;
      if (this.view) this.draw();
    });
  }

  // Made for the next power of two above the scale, so that a pinch does not draw them all again at each frame.
  stamp(cell, scale) {
    const [terrain, sharpness, variant] = [this.sheet.terrainOf(cell), 2 ** Math.ceil(Math.log2(scale)), (cell.column * 7 + cell.row * 11) % 6];
    if (sharpness !== this.sharpness) Object.assign(this, { sharpness, stamps: new Map() });
    if (!this.stamps.has(cell.outline)) this.stamps.set(cell.outline, {});
    return (this.stamps.get(cell.outline)[`${terrain.sign} ${variant}`] ??= (() => {
      const side = Math.ceil(2 * STAMP * sharpness);
      const stamp = Object.assign(document.createElement("canvas"), { width: side, height: side });
      const pen = stamp.getContext("2d");
      pen.setTransform(side / 2 / STAMP, 0, 0, side / 2 / STAMP, side / 2, side / 2);
      drawTerrain(pen, terrain, cell.outline, variant);
      return stamp;
    })());
  }

  draw() {
    const { stage, sheet, view } = this;
    const [ratio, origin, pen] = [devicePixelRatio, this.onScreen({ x: 0, y: 0 }), stage.getContext("2d")];
    Object.assign(stage, { width: this.width * ratio, height: this.height * ratio });
    pen.setTransform(view.scale * ratio, 0, 0, view.scale * ratio, origin.x * ratio, origin.y * ratio);
    const [across, down] = [this.width, this.height].map((span) => span / view.scale / 2 + STAMP);
    const seen = sheet.grid.cells.filter(({ x, y }) => Math.abs(x - view.x) < across && Math.abs(y - view.y) < down);
    for (const cell of seen) pen.drawImage(this.stamp(cell, view.scale * ratio), cell.x - STAMP, cell.y - STAMP, 2 * STAMP, 2 * STAMP);
    this.drawLines(pen, seen);
    Object.assign(pen, { textAlign: "center", font: '600 30px "Source Sans Pro", sans-serif', fillStyle: `${INK}b0` });
    if (view.scale >= LABELLED) for (const cell of seen) pen.fillText(cell.id, cell.x, cell.y - 52);
    for (const [id, isFatal] of Object.entries(this.marks)) this.ring(pen, sheet.grid.byId.get(id), MARKS[isFatal], 4);
    for (const pin of sheet.pins) this.drawPin(pen, pin, sheet.grid.byId.get(pin.cell));
    for (const cell of this.cursor) this.ring(pen, cell, GOLD, 2);
  }

  drawLines(pen, cells) {
    const { sheet } = this;
    const paths = new Map();
    for (const cell of cells) {
      const terrain = sheet.terrainOf(cell);
      if (!terrain.pen) continue;
      if (!paths.has(terrain)) paths.set(terrain, new Path2D());
      const ends = cell.near.filter((other) => sheet.terrainOf(other).pen);
      const mouth = ends.length < 2 && cell.near.find((other) => sheet.terrainOf(other).ground.water);
      for (const end of [cell, ...ends, mouth].filter(Boolean)) {
        paths.get(terrain).moveTo(cell.x + 0.1, cell.y);
        paths.get(terrain).lineTo((cell.x + end.x) / 2, (cell.y + end.y) / 2);
      }
    }
    for (const [terrain, path] of paths) drawLine(pen, path, terrain.pen);
  }

  ring(pen, cell, colour, pixels) {
    if (!cell) return;
    const path = traced(cell.outline.map(([x, y]) => [x + cell.x, y + cell.y]));
    Object.assign(pen, { lineJoin: "round", strokeStyle: INK, lineWidth: (pixels + 2) / this.view.scale }).stroke(path);
    Object.assign(pen, { strokeStyle: colour, lineWidth: pixels / this.view.scale }).stroke(path);
  }

  drawPin(pen, pin, cell) {
    if (!cell) return;
    const size = Math.max(1.4, 0.2 / this.view.scale);
    const label = `${this.sheet.pins.filter((each) => each.kind === pin.kind).indexOf(pin) + 1} ${pin.name}`.trim();
    pen.save();
    pen.transform(size, 0, 0, size, cell.x, cell.y);
    drawSymbol(pen, pin.kind.symbol);
    const height = Math.max(28, 12 / size / this.view.scale);
    Object.assign(pen, { font: `600 ${height}px "Source Sans Pro", sans-serif`, strokeStyle: PAPER, fillStyle: INK, lineWidth: height / 4 });
    pen.strokeText(label, 0, 36 + height);
    pen.fillText(label, 0, 36 + height);
    pen.restore();
  }
}
