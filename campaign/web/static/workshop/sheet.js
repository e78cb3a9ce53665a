// The map being painted. Its form fields are the truth: they are what is saved, undone and typed in.

const STEPS_KEPT = 200;
const SIDE_BY_SIDE = 1.05; // of the least distance between two cells

export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

function gridOf({ size, outlines, cells }) {
  const [columns, rows] = size.split("x").map(Number);
  const all = cells.map(([id, x, y, outline], index) => {
    return { id, x, y, index, outline: outlines[outline], column: index % columns, row: Math.floor(index / columns) };
  });
  const at = (column, row) => (column >= 0 && column < columns ? all[row * columns + column] : undefined);
  const pitch = (all.length > 1 ? apart(all[0], all[1]) : 200) * SIDE_BY_SIDE;
  for (const cell of all) {
    const around = [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((down) => at(cell.column + across, cell.row + down)));
    cell.near = around.filter((other) => other && other !== cell && apart(cell, other) <= pitch);
  }
  const reach = Math.max(...outlines.flat().map(([x, y]) => Math.hypot(x, y)));
  const [xs, ys] = [all.map((cell) => cell.x), all.map((cell) => cell.y)];
  const [x, y] = [Math.min(...xs) - reach, Math.min(...ys) - reach];
  const box = { x, y, width: Math.max(...xs) + reach - x, height: Math.max(...ys) + reach - y };
  return { size, columns, rows, cells: all, at, reach, box, byId: new Map(all.map((cell) => [cell.id, cell])) };
}

export class Sheet {
  constructor(form, palette) {
    Object.assign(this, { form, palette, grids: new Map(), past: [], future: [], signs: [], pins: [] });
    this.terrains = new Map(palette.terrains.map((terrain) => [terrain.sign, terrain]));
    this.names = ["drawing", ...palette.pins.map((kind) => `pins-${kind.id}`)];
    this.present = this.fields();
  }

  fields() {
    return Object.fromEntries(this.names.map((name) => [name, this.form.elements[name].value]));
  }

  learn(grid) {
    if (grid) this.grids.set(grid.size, gridOf(grid));
  }

  // `fields` may be the server's tidy reading of what was typed.
  read(fields = this.fields()) {
    const linesOf = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);
    const rows = linesOf(fields.drawing).map((line) => line.split(/\s+/));
    const grid = this.grids.get(`${rows[0]?.length}x${rows.length}`);
    this.isReadable = Boolean(grid) && rows.every((row) => row.length === grid.columns && row.every((sign) => this.terrains.has(sign)));
    if (this.isReadable) Object.assign(this, { grid, signs: rows.flat() });
    this.pins = this.palette.pins.flatMap((kind) => {
      return linesOf(fields[`pins-${kind.id}`]).map((line) => {
        const [cell, ...name] = line.split(/\s+/);
        return { kind, cell, name: name.join(" ") };
      });
    });
  }

  write() {
    const { elements } = this.form;
    if (this.isReadable) {
      const { columns, rows } = this.grid;
      const width = Math.max(...this.signs.map((sign) => sign.length));
      const line = (row) => this.signs.slice(row * columns, (row + 1) * columns).map((sign) => sign.padEnd(width)).join(" ").trimEnd();
      elements.drawing.value = Array.from({ length: rows }, (_, row) => `${line(row)}\n`).join("");
    }
    for (const kind of this.palette.pins) {
      const own = this.pins.filter((pin) => pin.kind === kind);
      elements[`pins-${kind.id}`].value = own.map((pin) => `${pin.cell} ${pin.name}`.trim()).join("\n");
    }
  }

  show(fields) {
    for (const name of this.names) this.form.elements[name].value = fields[name];
    this.read();
  }

  // Makes one step of all that changed since the last. False if nothing did.
  commit() {
    const now = this.fields();
    if (this.names.every((name) => now[name] === this.present[name])) return false;
    this.past = [...this.past.slice(-STEPS_KEPT), this.present];
    Object.assign(this, { present: now, future: [] });
    return true;
  }

  travel(from, to) {
    if (!from.length) return;
    to.push(this.present);
    this.show((this.present = from.pop()));
  }

  cellAt(point) {
    let best;
    let least = this.grid.reach ** 2;
    for (const cell of this.grid.cells) {
      const gap = (cell.x - point.x) ** 2 + (cell.y - point.y) ** 2;
      if (gap < least) [best, least] = [cell, gap];
    }
    return best;
  }

  around(cell, reach) {
    let cells = new Set([cell]);
    for (let ring = 0; ring < reach; ring++) cells = new Set([...cells].flatMap((each) => [each, ...each.near]));
    return [...cells];
  }

  paint(cell, brush, reach) {
    for (const { index } of this.around(cell, reach)) this.signs[index] = brush.turns[this.signs[index]] ?? this.signs[index];
  }

  terrainOf(cell) {
    return this.terrains.get(this.signs[cell.index]);
  }

  pinAt(cell) {
    return this.pins.find((pin) => pin.cell === cell.id);
  }

  remove(pin) {
    this.pins = this.pins.filter((each) => each !== pin);
  }

  toggle(cell, kind) {
    const pin = this.pinAt(cell);
    if (pin) this.remove(pin);
    else this.pins.push({ kind, cell: cell.id, name: "" });
  }
}
