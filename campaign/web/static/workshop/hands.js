// Fingers, mouse and keys. One finger or the left button uses the tool; two fingers or another button move the map.

import { apart } from "./sheet.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

// `tool()` gives { brush, reach }, { kind } or nothing. `point(cell)` moves the cursor, and `done()` ends a stroke.
export function watchHands(frame, canvas, { tool, point, done }) {
  const { sheet } = canvas;
  const fingers = new Map();
  let stroke, cursor;

  function pixelOf(event) {
    const box = frame.getBoundingClientRect();
    return { x: event.clientX - box.left, y: event.clientY - box.top };
  }

  function grip() {
    const [a, b = a] = fingers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: apart(a, b) };
  }

  function touch(cell) {
    if (!cell) return;
    if (stroke?.brush) sheet.paint(cell, stroke.brush, stroke.reach);
    else if (stroke?.pin && !sheet.pinAt(cell)) [stroke.pin.cell, stroke.hasMoved] = [cell.id, true];
    point((cursor = cell));
  }

  // A quick hand crosses several cells between two events.
  function sweep(to) {
    const from = stroke.last;
    const steps = Math.ceil(apart(from, to) / (sheet.grid.reach / 2));
    for (let step = 1; step <= steps; step++) {
      touch(sheet.cellAt({ x: from.x + ((to.x - from.x) * step) / steps, y: from.y + ((to.y - from.y) * step) / steps }));
    }
    stroke.last = to;
  }

  // The first finger of a pinch was not meant to paint.
  function abandon() {
    if (!stroke) return;
    Object.assign(sheet, stroke.before);
    stroke = null;
    canvas.refresh();
  }

  frame.addEventListener("contextmenu", (event) => event.preventDefault());
  frame.addEventListener("pointerdown", (event) => {
    if (!canvas.view) return;
    fingers.set(event.pointerId, pixelOf(event));
    frame.setPointerCapture(event.pointerId);
    if (fingers.size > 1 || event.button || !tool()) return abandon();
    const last = canvas.onMap(pixelOf(event));
    const cell = sheet.cellAt(last);
    const before = { signs: [...sheet.signs], pins: sheet.pins.map((pin) => ({ ...pin })) };
    stroke = { ...tool(), last, before, pin: cell && sheet.pinAt(cell) };
    touch(cell);
  });

  frame.addEventListener("pointermove", (event) => {
    if (!canvas.view) return;
    const pixel = pixelOf(event);
    if (!fingers.has(event.pointerId)) return touch(sheet.cellAt(canvas.onMap(pixel)));
    const before = grip();
    fingers.set(event.pointerId, pixel);
    if (stroke) return sweep(canvas.onMap(pixel));
    const after = grip();
    canvas.pan(after.x - before.x, after.y - before.y);
    if (before.spread && after.spread) canvas.zoom(after.spread / before.spread, after);
  });

  frame.addEventListener("pointerup", (event) => {
    fingers.delete(event.pointerId);
    if (!stroke) return;
    const cell = sheet.cellAt(stroke.last);
    if (stroke.kind && cell && !stroke.hasMoved && sheet.pinAt(cell) === stroke.pin) sheet.toggle(cell, stroke.kind);
    stroke = null;
    done();
  });
  frame.addEventListener("pointercancel", (event) => {
    fingers.delete(event.pointerId);
    abandon();
  });
  frame.addEventListener("pointerleave", () => point(null));

  const wheel = (event) => {
    if (!canvas.view) return;
    const { scale } = canvas.view;
    canvas.zoom(Math.exp(-Math.sign(event.deltaY) * Math.min(0.25, Math.abs(event.deltaY) / 100)), pixelOf(event));
    if (event.ctrlKey || canvas.view.scale !== scale) event.preventDefault();
  };
  frame.addEventListener("wheel", wheel, { passive: false });

  function use() {
    const { brush, reach, kind } = tool() ?? {};
    if (brush) sheet.paint(cursor, brush, reach);
    else if (kind) sheet.toggle(cursor, kind);
    done();
  }

  frame.addEventListener("keydown", (event) => {
    if (!canvas.view || event.ctrlKey || event.metaKey || event.altKey) return;
    const { grid } = sheet;
    cursor = grid.byId.get(cursor?.id) ?? grid.cells[0];
    if (event.key in ARROWS) {
      const [across, down] = ARROWS[event.key];
      cursor = grid.at(cursor.column + across, cursor.row + down) ?? cursor;
      if (event.shiftKey && tool()?.brush) use();
    } else if (event.key === "Enter" || event.key === " ") use();
    else if ("+=-".includes(event.key)) canvas.zoom(event.key === "-" ? 1 / 1.5 : 1.5);
    else return;
    event.preventDefault();
    canvas.reveal([cursor]);
    point(cursor);
  });
}
