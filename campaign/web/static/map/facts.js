// Reads the picture's own words and signs, and sets them as the card and the legend.

export function make(name, className, ...children) {
  const element = document.createElement(name);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

export function drawing(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [attribute, value] of Object.entries(attributes)) element.setAttribute(attribute, value);
  element.append(...children);
  return element;
}

export function centreOf(element) {
  const [x, y] = element.dataset.at.split(" ").map(Number);
  return { x, y };
}

export const titleOf = (element) => element.querySelector(":scope > title")?.textContent ?? "";
export const detailsOf = (element) => [...element.querySelectorAll(":scope > desc")].map((each) => each.textContent);

function sign(original, viewBox) {
  const copy = drawing("g", { color: original.getAttribute("color") ?? "inherit" });
  const drawn = original.querySelector(".pinned > g") ?? original;
  copy.append(...[...drawn.querySelectorAll(":scope > :not(title, desc)")].map((part) => part.cloneNode(true)));
  // A clip is found by its id, which stays with the original.
  copy.querySelectorAll("clipPath").forEach((clip) => clip.remove());
  return drawing("svg", { viewBox, class: "map-sign", "aria-hidden": "true" }, copy);
}

export function placeFacts(area) {
  const [since, ...more] = detailsOf(area);
  const facts = (titleOf(area) || area.dataset.area).split(" · ");
  const heading = make("p", "map-name", facts.slice(0, 2).join(" · "), " ", make("span", "", facts.slice(2).join(" · ")));
  const known = since ? [make("p", `map-since ${area.dataset.fog}`, since)] : [];
  return [heading, ...known, ...more.map((detail) => make("p", "map-detail", detail))];
}

export function pieceFacts(token) {
  const details = detailsOf(token).map((detail) => make("p", "map-detail", detail));
  return make("li", "", sign(token, "-36 -30 72 60"), make("div", "", make("b", "", titleOf(token)), ...details));
}

export function legendKeys(legend) {
  const keys = [...legend.querySelectorAll("[data-key]")].map((key) => make("li", "", sign(key, "-13 -10 26 20"), key.dataset.key));
  const compass = legend.querySelector(".compass");
  return compass ? [...keys, make("li", "compass", sign(compass, "-45 -38 90 76"))] : keys;
}
