// The slider. It asks for one turn at a time, so a fast drag cannot flood the server or end on a stale map.

import { replaceMap } from "../site/map.js";

const PACE = 1100; // milliseconds a turn, when playing
const MOST_KEPT = 30;

const replay = document.querySelector("[data-replay]");
const part = (selector) => replay.querySelector(selector);
const [slider, playButton, words] = ["[type=range]", "[data-play]", "[data-words]"].map(part);
const steppers = replay.querySelectorAll("[data-step]");
const offline = document.getElementById("offline");
const turns = replay.dataset.turns.split(" ");
const last = turns.length - 1;

const kept = new Map();
let shown = slider.valueAsNumber;
let isLoading = false;
let isPlaying = false;
let timer;

function still(place) {
  if (!kept.has(place)) {
    const url = new URL(`${turns[place]}.json`, location);
    const eyes = new URLSearchParams(location.search).get("eyes");
    if (eyes) url.searchParams.set("eyes", eyes);
    const asked = fetch(url).then((answer) => answer.json());
    asked.catch(() => kept.delete(place));
    kept.set(place, asked);
    if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
  }
  return kept.get(place);
}

function markControls() {
  const place = slider.valueAsNumber;
  part("[data-turn]").textContent = turns[place];
  // Not `disabled`, which would take the focus away from a keyboard.
  for (const button of steppers) button.ariaDisabled = turns[place + Number(button.dataset.step)] === undefined;
}

function withTurn(address) {
  const url = new URL(address);
  url.searchParams.set("turn", turns[shown]);
  return url;
}

function show(place, { map, title, words: markup }) {
  shown = place;
  replaceMap(part("[data-map]"), map);
  words.innerHTML = markup;
  slider.ariaValueText = title;
  if (!isPlaying && document.activeElement !== slider) part("[data-voice]").textContent = title;
  for (const link of document.querySelectorAll("[data-keeps-turn]")) link.href = withTurn(link.href);
  offline.hidden = true;
}

async function catchUp() {
  markControls();
  if (isLoading) return;
  words.ariaBusy = isLoading = true;
  try {
    while (shown !== slider.valueAsNumber) {
      const place = slider.valueAsNumber;
      const answer = await still(place);
      if (place === slider.valueAsNumber) show(place, answer);
    }
  } catch {
    offline.hidden = false;
    slider.value = shown;
    markControls();
    play(false);
  }
  words.ariaBusy = isLoading = false;
  settle();
}

// Safari refuses a page that rewrites its address too often, so that waits for the slider to rest.
function settle() {
  clearTimeout(timer);
  if (shown === last) play(false);
  prefetch();
  timer = setTimeout(() => {
    history.replaceState(null, "", withTurn(location));
    if (isPlaying) goTo(shown + 1);
  }, isPlaying ? PACE : 350);
}

function prefetch() {
  for (const place of [shown + 1, shown - 1]) if (place in turns) still(place);
}

function goTo(place) {
  slider.value = place;
  catchUp();
}

function play(on) {
  playButton.ariaPressed = isPlaying = on;
}

playButton.addEventListener("click", () => {
  play(!isPlaying);
  if (isPlaying) goTo(slider.valueAsNumber === last ? 0 : slider.valueAsNumber + 1);
});
for (const button of steppers) {
  button.addEventListener("click", () => {
    play(false);
    goTo(slider.valueAsNumber + Number(button.dataset.step));
  });
}
slider.addEventListener("input", () => {
  play(false);
  catchUp();
});
markControls();
prefetch();
