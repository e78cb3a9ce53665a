// A tap on a piece of the map chooses it in the list, which fetches its trail.

import { chartOf } from "../site/map.js";

const figure = document.querySelector(".tracing [data-map]");
const list = document.getElementById("piece");

figure?.addEventListener("map:pick", (event) => {
  const listed = new Set([...list.options].map((option) => option.value));
  const here = chartOf(figure).tokensAt(event.detail).map((token) => token.dataset.token).filter((id) => id && listed.has(id));
  if (!here.length) return;
  event.preventDefault();
  // Picking a stack again goes on to its next piece.
  list.value = here.includes(event.detail.token) ? event.detail.token : here[(here.indexOf(list.value) + 1) % here.length];
  list.dispatchEvent(new Event("change", { bubbles: true }));
});
