// Brings every map on the page to life, and those that htmx swaps in.

import { Chart } from "../map/chart.js";

const charts = new WeakMap();

export function chartOf(figure) {
  if (!charts.has(figure)) charts.set(figure, new Chart(figure));
  return charts.get(figure);
}

// Shows another picture in the same frame, which keeps its pan and zoom.
export function replaceMap(figure, svgMarkup) {
  chartOf(figure).replace(svgMarkup);
}

const enhance = () => document.querySelectorAll("[data-map]").forEach(chartOf);
for (const swap of ["htmx:afterSwap", "htmx:oobAfterSwap"]) document.addEventListener(swap, enhance);
enhance();
