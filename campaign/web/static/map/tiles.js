// On a large world, only the small things near the frame are in the document: the browser pays for each at every move.

import { centreOf, drawing } from "./facts.js";

const FEW = 500; // areas
const SIDE = 700; // of a tile
const TOO_SMALL_TO_READ = 0.13; // a scale

const KINDS = [
  [".terrain > use", (use) => use.getAttribute("transform").match(/-?\d+/g).map(Number), true],
  [".lettering text", (text) => [Number(text.getAttribute("x")), Number(text.getAttribute("y"))], true],
  [".areas > path", (area) => Object.values(centreOf(area)), false],
];

export class Tiles {
  constructor(board, areas) {
    this.tiles = [];
    for (const [selector, placeOf, isDetail] of areas > FEW ? KINDS : []) {
      const layers = new Map();
      for (const element of board.querySelectorAll(selector)) {
        const parent = element.parentNode;
        if (!layers.has(parent)) layers.set(parent, { holder: parent.insertBefore(drawing("g", {}), element), grid: {} });
        const { holder, grid } = layers.get(parent);
        const [x, y] = placeOf(element).map((length) => (Math.floor(length / SIDE) + 0.5) * SIDE);
        if (!grid[[x, y]]) this.tiles.push({ x, y, holder, isDetail, group: (grid[[x, y]] = drawing("g", {})) });
        grid[[x, y]].append(element);
      }
    }
  }

  // A tile comes as it nears the frame. Tiles only go while the map rests, so that a drag seldom has to redraw.
  show({ x, y, scale }, width, height, isResting) {
    for (const tile of this.tiles) {
      const beyond = Math.max(Math.abs(tile.x - x) - width / scale / 2, Math.abs(tile.y - y) - height / scale / 2);
      const isWanted = tile.isDetail ? scale >= TOO_SMALL_TO_READ : isResting;
      if (isWanted && beyond < SIDE * (isResting ? 1.5 : 0.6)) {
        if (!tile.group.parentNode) tile.holder.append(tile.group);
      } else if (isResting) {
        tile.group.remove();
      }
    }
  }
}
