// Pan and zoom. A gesture only transforms the stage, which the GPU does alone; the map is redrawn sharp once it rests.

const NEAREST = 1.3; // pixels to a length of the SVG, in which a cell is about 200 wide
const LEGIBLE = 0.24;
const HANDY = 0.3;
const ROOMY = 0.55;
const TOOLS = 50; // pixels that the buttons take
const REST = 140; // ms

const lastViews = new Map(); // by the figure's id
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

export function boxOf(text) {
  const [x, y, width, height] = text.split(" ").map(Number);
  return { x, y, width, height };
}

export class Camera {
  // `covered()` tells how many pixels of the frame are hidden, on the left and at the bottom.
  constructor(frame, stage, id, covered) {
    Object.assign(this, { frame, stage, id, covered, width: 0, height: 0 });
    new ResizeObserver(() => this.measure()).observe(frame);
  }

  load(world, focus, tiles) {
    Object.assign(this, { world, focus, tiles, drawnAt: null });
    this.view ??= lastViews.get(this.id);
    this.measure();
  }

  measure() {
    if (!this.frame.clientWidth) return;
    [this.width, this.height] = [this.frame.clientWidth, this.frame.clientHeight];
    if (this.view) this.look(this.view);
    else this.home();
  }

  fitting(box) {
    return Math.min(this.width / box.width, this.height / box.height);
  }

  home() {
    const box = this.focus ?? this.world;
    const scale = clamp(this.fitting(box), this.focus ? LEGIBLE : 0, ROOMY);
    this.look({ x: box.x + box.width / 2, y: box.y + box.height / 2, scale });
  }

  allowed(scale) {
    return clamp(scale, Math.min(this.fitting(this.world), LEGIBLE), NEAREST);
  }

  // The view is the point at the middle of the frame, and a scale.
  look({ x, y, scale }) {
    const { world, width, height } = this;
    const { left, bottom } = this.covered();
    scale = this.allowed(scale);
    const within = (value, start, length, span, before, after) => {
      const slack = Math.max(0, (length - span / scale) / 2);
      const middle = start + length / 2;
      return clamp(value, middle - slack - before / scale, middle + slack + after / scale);
    };
    // The margins let an edge of the world come out from under the buttons and the card.
    x = within(x, world.x, world.width, width, left, TOOLS);
    y = within(y, world.y, world.height, height, TOOLS, Math.max(bottom, TOOLS));
    this.view = { x, y, scale };
    if (this.id) lastViews.set(this.id, this.view);
    if (!this.drawnAt) return this.sharpen();
    this.place();
    clearTimeout(this.resting);
    if (scale === this.drawnAt) this.tiles.show(this.view, width, height, false);
    this.resting = setTimeout(() => this.isHeld || this.sharpen(), REST);
  }

  sharpen() {
    const { scale } = this.view;
    this.drawnAt = scale;
    this.stage.style.setProperty("--zoom", scale);
    this.stage.style.width = `${this.world.width * scale}px`;
    this.stage.style.height = `${this.world.height * scale}px`;
    this.tiles.show(this.view, this.width, this.height, true);
    this.place();
  }

  place() {
    const { x, y } = this.onScreen(this.world);
    this.stage.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${this.view.scale / this.drawnAt})`;
  }

  hold(isHeld) {
    this.isHeld = isHeld;
    if (!isHeld) this.look(this.view);
  }

  onScreen({ x, y }) {
    const { view } = this;
    return { x: (x - view.x) * view.scale + this.width / 2, y: (y - view.y) * view.scale + this.height / 2 };
  }

  onMap({ x, y }) {
    const { view } = this;
    return { x: (x - this.width / 2) / view.scale + view.x, y: (y - this.height / 2) / view.scale + view.y };
  }

  pan(right, down) {
    const { x, y, scale } = this.view;
    this.look({ x: x - right / scale, y: y - down / scale, scale });
  }

  // What is under `pixel` stays there.
  zoom(factor, pixel = { x: this.width / 2, y: this.height / 2 }) {
    const fixed = this.onMap(pixel);
    const scale = this.allowed(this.view.scale * factor);
    const kept = this.view.scale / scale;
    this.look({ x: fixed.x + (this.view.x - fixed.x) * kept, y: fixed.y + (this.view.y - fixed.y) * kept, scale });
  }

  // Zooms out, if it must, until the points would all be clear of the card; and in, if it may.
  fit(points, mayNear) {
    const { left, bottom } = this.covered();
    const span = (axis) => Math.max(...points.map((point) => point[axis])) - Math.min(...points.map((point) => point[axis]));
    const scale = Math.min((this.width - left - TOOLS) / span("x"), (this.height - bottom - 2 * TOOLS) / span("y"));
    const wanted = Math.min(scale, mayNear ? Math.max(HANDY, this.view.scale) : this.view.scale);
    this.look({ ...this.view, scale: wanted });
  }

  // Moves as little as it takes for the points to be clear of the edges and the card.
  reveal(points) {
    if (!this.view || !points.length) return;
    const { left, bottom } = this.covered();
    const pixels = points.map((point) => this.onScreen(point));
    const room = Math.max(24, 100 * this.view.scale);
    const shift = (values, start, end) => {
      const [least, most] = [start + room - Math.min(...values), end - room - Math.max(...values)];
      return least > most ? (least + most) / 2 : clamp(0, least, most);
    };
    this.pan(shift(pixels.map((p) => p.x), left, this.width - TOOLS), shift(pixels.map((p) => p.y), 0, this.height - bottom));
  }
}
