// What an open table adds to a map: points as orders write them, and the rings of a piece's ranges.

import { drawing } from "./facts.js";

const ASIDE = { move: -0.6, weapon: 0.2, minimum: -1.7 }; // radians, so that the sorts' labels keep apart

export function pointId({ origin, step, written }, point) {
  const [x, y] = [point.x, point.y].map((length, axis) => Math.round((length - origin[axis]) / step[axis]));
  return written.replace("{x}", x).replace("{y}", y);
}

// The labels lie towards the middle of the world, where there is room. The bounds hold the longest move.
export function ringsOf(rings, world) {
  const middle = { x: world.x + world.width / 2, y: world.y + world.height / 2 };
  const onTable = (x, y) => ({
    x: Math.min(Math.max(x, world.x), world.x + world.width),
    y: Math.min(Math.max(y, world.y), world.y + world.height),
  });
  let bounds = [];
  const seen = {};
  const shapes = rings.map(([x, y, r, sort, label]) => {
    const nth = (seen[sort] = (seen[sort] ?? -1) + 1);
    const angle = Math.atan2(middle.y - y, middle.x - x) + ASIDE[sort] + (sort === "move" ? 0 : nth * 0.75);
    if (sort === "move") bounds = [onTable(x - r, y - r), onTable(x + r, y + r)];
    const words = drawing("text", { x: x + r * Math.cos(angle), y: y + r * Math.sin(angle) }, label);
    return drawing("g", { class: sort }, drawing("circle", { cx: x, cy: y, r }), words);
  });
  return { shapes, bounds };
}
