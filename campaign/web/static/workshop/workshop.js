// Ties the sheet, its picture and the form together.

import { Canvas, drawSwatch } from "./canvas.js";
import { watchHands } from "./hands.js";
import { Saver } from "./saving.js";
import { Sheet } from "./sheet.js";

const byId = (id) => document.getElementById(id);
const [form, board] = [byId("sketch"), byId("board")];
const { palette, grid, marks } = JSON.parse(byId("easel-data").textContent);
const tools = [...form.querySelectorAll("[name=tool]")];

const saver = new Saver(form, { grid: () => sheet.grid?.size ?? "", answered });
const wasKept = saver.restore();
const sheet = new Sheet(form, palette);
const canvas = new Canvas(board, sheet);

function toolOf(value) {
  const [type, number] = value.split("-");
  if (type === "brush") return { brush: palette.brushes[number], reach: Number(form.elements.reach.value) };
  return type === "pin" ? { kind: palette.pins[number] } : null;
}

// Painting would write over a drawing that is being put right as text.
const tool = () => (sheet.isReadable ? toolOf(form.elements.tool.value) : null);

function point(cell) {
  canvas.cursor = cell ? sheet.around(cell, tool()?.reach ?? 0) : [];
  const pin = cell && sheet.pinAt(cell);
  const words = cell ? [cell.id, sheet.terrainOf(cell).name, pin?.kind.name, pin?.name].filter(Boolean).join(" · ") : "";
  if (words !== byId("whereabouts").textContent) byId("whereabouts").textContent = words;
  canvas.refresh();
}

function listPins() {
  for (const list of form.querySelectorAll("[data-pins]")) {
    const pins = sheet.pins.filter((pin) => pin.kind.id === list.dataset.pins);
    // Rows are reused, so that the one being typed in keeps the focus.
    while (list.children.length > pins.length) list.lastElementChild.remove();
    pins.forEach((pin, number) => {
      const row = list.children[number] ?? list.appendChild(byId("pin-row").content.firstElementChild.cloneNode(true));
      const [place, name] = row.children;
      place.textContent = place.dataset.show = pin.cell;
      if (name !== document.activeElement) name.value = pin.name;
      row.dataset.pin = sheet.pins.indexOf(pin);
    });
  }
}

let drawnGrid;
function redraw() {
  if (sheet.grid && sheet.grid !== drawnGrid) {
    if (drawnGrid) [form.elements.columns.value, form.elements.rows.value] = [sheet.grid.columns, sheet.grid.rows];
    else drawSwatches(sheet.grid.cells[0].outline);
    drawnGrid = sheet.grid;
  }
  byId("easel").classList.toggle("unreadable", !sheet.isReadable);
  form.querySelector("[data-do=undo]").disabled = !sheet.past.length;
  form.querySelector("[data-do=redo]").disabled = !sheet.future.length;
  listPins();
  canvas.refresh();
}

function drawSwatches(outline) {
  for (const input of tools) {
    const { brush, kind } = toolOf(input.value) ?? {};
    if (brush || kind) drawSwatch(input.nextElementSibling, outline, { terrain: sheet.terrains.get(brush?.sample), symbol: kind?.symbol });
  }
}

function done() {
  sheet.write();
  if (sheet.commit()) saver.changed();
  redraw();
}

function answered(answer, { isFresh, button }) {
  sheet.learn(answer.grid);
  if (button && answer.fields) {
    sheet.show(answer.fields);
    if (sheet.commit()) showPane("easel");
    (answer.is_refused ? byId("flaws") : board).scrollIntoView({ block: "nearest" });
  } else if (!isFresh) return;
  else if (!sheet.isReadable && answer.fields) sheet.read(answer.fields);
  if (answer.flaws !== byId("flaws").shown) byId("flaws").innerHTML = byId("flaws").shown = answer.flaws;
  canvas.marks = answer.marks;
  redraw();
}

function showPane(name) {
  for (const button of form.querySelectorAll("[data-pane]")) {
    button.setAttribute("aria-pressed", button.dataset.pane === name);
    byId(button.dataset.pane).hidden = button.dataset.pane !== name;
  }
}

function travel(from, to) {
  sheet.travel(from, to);
  saver.changed();
  redraw();
}

const actions = {
  in: () => canvas.view && canvas.zoom(1.5),
  out: () => canvas.view && canvas.zoom(1 / 1.5),
  home: () => canvas.view && canvas.home(),
  undo: () => travel(sheet.past, sheet.future),
  redo: () => travel(sheet.future, sheet.past),
};

const pinOf = (element) => sheet.pins[element.closest("[data-pin]")?.dataset.pin];

form.addEventListener("click", ({ target }) => {
  const data = target.closest("button")?.dataset ?? {};
  const cell = sheet.grid?.byId.get(data.show);
  if (data.do) actions[data.do]();
  else if (data.pane) showPane(data.pane);
  else if (cell) {
    showPane("easel");
    canvas.measure();
    canvas.look({ x: cell.x, y: cell.y, scale: Math.max(canvas.view.scale, 0.25) });
    board.scrollIntoView({ block: "nearest" });
    point(cell);
  } else if ("remove" in data) {
    sheet.remove(pinOf(target));
    done();
  }
});

form.addEventListener("input", ({ target }) => {
  if (["tool", "reach"].includes(target.name)) return;
  if (pinOf(target)) {
    pinOf(target).name = target.value;
    sheet.write();
  } else if (sheet.names.includes(target.name)) sheet.read();
  saver.changed();
  redraw();
});
form.addEventListener("change", () => sheet.commit() && redraw());

form.addEventListener("submit", (event) => {
  const button = event.submitter;
  if (!["save", "resize", "another"].includes(button.name)) return saver.posting();
  event.preventDefault();
  if (button.ariaDisabled) return;
  button.ariaDisabled = "true";
  saver.send(button.name === "save" ? null : button.name).then(() => (button.ariaDisabled = null));
});

document.addEventListener("keydown", (event) => {
  if (event.target.matches("textarea, select, input:not([type=radio])")) return;
  const key = event.key.toLowerCase();
  if ((event.ctrlKey || event.metaKey) && ["y", "z"].includes(key)) {
    event.preventDefault();
    actions[key === "y" || event.shiftKey ? "redo" : "undo"]();
  } else if (event.target === board && !event.ctrlKey && !event.metaKey && tools[key - 1]) tools[key - 1].checked = true;
});

watchHands(board, canvas, { tool, point, done });
sheet.learn(grid);
sheet.read();
canvas.marks = marks;
showPane(sheet.isReadable || grid ? "easel" : "as-text");
redraw();
if (wasKept || (grid && !sheet.isReadable)) saver.changed();
