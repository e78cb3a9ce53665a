// Orders by taps. The server decides each step; this shows it, and tells the page of an order that is whole.
// Sends `vedette:order` and `vedette:remove` on the document; hears `vedette:ordered` and `vedette:sheet`.

import { make } from "../map/facts.js";
import { chartOf } from "../site/map.js";

const TONES = { error: "bad", warning: "warning", note: "" };
const tell = (name, line) => document.dispatchEvent(new CustomEvent(`vedette:${name}`, { detail: { line } }));
const sheetText = () => document.getElementById("sheet-text")?.value ?? "";
const said = ({ severity, cause, fix }) => make("p", `note ${TONES[severity]}`, [cause, fix].filter(Boolean).join(" "));
const ids = (text) => text.split(" ").filter(Boolean);

function fieldsOf({ area, token, point }) {
  return { area, token, point: point && `${Math.round(point.x)} ${Math.round(point.y)}` };
}

class Board {
  constructor(root) {
    this.root = root;
    this.chart = chartOf(root.querySelector("[data-map]"));
    this.actions = this.chart.actions;
    this.requests = {};
    this.places = new Map(); // the order that a tap on each lit area or piece gives
    this.drawnText = sheetText();
    root.addEventListener("map:pick", (event) => this.picked(event), true);
    root.addEventListener("map:close", () => this.clear(), true);
    root.addEventListener("click", (event) => this.pressed(event));
    root.addEventListener("submit", (event) => {
      event.preventDefault();
      this.step(this.typed(), true);
    });
  }

  // Null if it failed, or if a later request to the same endpoint has overtaken it.
  async post(endpoint, fields) {
    this.requests[endpoint]?.abort();
    const { signal } = (this.requests[endpoint] = new AbortController());
    const body = new URLSearchParams({ csrfmiddlewaretoken: this.root.dataset.csrf });
    for (const [name, value] of Object.entries(fields)) [value ?? []].flat().forEach((each) => body.append(name, each));
    try {
      const response = await fetch(this.root.dataset[endpoint], { method: "POST", body, signal, redirect: "error" });
      if (response.ok || [400, 409].includes(response.status)) return await response.text();
    } catch {
      // Said below, like any other failure.
    }
    if (!signal.aborted) {
      this.actions.querySelector(".board-failed")?.remove();
      this.actions.prepend(make("p", "note bad board-failed board-heading", this.root.dataset.failed));
      this.chart.say(this.root.dataset.failed);
    }
    return null;
  }

  clear() {
    this.requests.card?.abort();
    this.draft = this.origin = this.awaited = this.shortcut = null;
    this.places = new Map();
    this.actions.replaceChildren();
    this.chart.mark();
  }

  // The order, if any, that the open menu has ready for a tap on this spot.
  readyFor({ area, token, point }) {
    const anywhere = this.actions.querySelector("[data-anywhere]")?.dataset.anywhere;
    const elsewhere = area && !token && anywhere?.replace("{area}", area).replace("{point}", () => this.chart.pointId(point));
    return this.places.get(token) ?? this.places.get(area) ?? elsewhere;
  }

  picked(event) {
    const line = this.readyFor(event.detail);
    if (this.draft && !this.isGiven) {
      event.preventDefault();
      this.step({ ...this.typed(), ...fieldsOf(event.detail) });
    } else if (line) {
      event.preventDefault();
      this.take(line);
    } else {
      this.clear();
      this.menu(event.detail);
    }
  }

  // The orders for a spot of the map, or with none the list of pieces and verbs.
  async menu(spot, takesFocus = this.chart.window.matches(":focus-visible")) {
    const markup = await this.post("card", { ...(spot ? fieldsOf(spot) : { list: 1 }), text: sheetText() });
    if (markup === null) return;
    this.clear();
    this.origin = { spot };
    this.actions.innerHTML = markup.trim();
    const subject = this.chart.spotOf(this.actions.querySelector("[data-menu]")?.dataset.menu);
    const shown = spot?.point ? { ...spot, token: subject?.token ?? spot.token } : null;
    if (!shown && !markup.trim()) return this.chart.close();
    if (shown) this.chart.moveCursor(shown);
    this.chart.describe(shown);
    const places = this.actions.querySelector("[data-shortcuts] script")?.textContent;
    this.places = new Map(Object.entries(JSON.parse(places ?? "{}")));
    this.chart.mark([...this.places.keys()], this.places.size && shown?.area ? [shown.area] : []);
    this.chart.open(shown ? [shown.point, ...this.pointsOf([...this.places.keys()])] : []);
    if (takesFocus) this.focus(spot ? "[data-shortcut], [data-verb]" : "button");
  }

  take(line) {
    this.shortcut = line;
    this.actions.querySelector("[data-anywhere]")?.removeAttribute("data-anywhere");
    this.places = new Map();
    this.chart.mark();
    tell("order", line);
  }

  // The same piece's menu comes back, since one order often leads to another: a move, then a shot.
  async taken({ line, problems }) {
    await this.menu(this.origin.spot, this.actions.contains(document.activeElement));
    const order = [...this.actions.querySelectorAll(".board-order")].at(-1);
    // A line that is on the sheet twice has a note for each time.
    const last = problems.findLast(({ severity }) => severity === "note");
    const isRepeated = this.actions.querySelectorAll(`[data-remove="${CSS.escape(line)}"]`).length > 1;
    const notes = problems.filter((each) => !isRepeated || each.severity !== "note" || each === last).map(said);
    if (order) order.after(...notes);
    else this.actions.prepend(...notes);
    this.chart.uncover();
    this.chart.say([order?.firstElementChild, ...notes].map((part) => part?.textContent ?? "").join(" "));
  }

  async step(fields, takesFocus = false) {
    this.places = new Map();
    const state = { ...this.draft, ...fields };
    const markup = await this.post("card", { ...state, text: sheetText() });
    if (markup === null) return;
    const hadFocus = this.actions.contains(document.activeElement);
    this.chart.describe(null);
    this.actions.innerHTML = markup;
    const step = this.actions.querySelector("[data-step]");
    this.draft = step && { ...JSON.parse(step.querySelector("script").textContent), amending: state.amending };
    this.isGiven = false;
    const [likely, chosen] = step ? [ids(step.dataset.likely), ids(step.dataset.chosen)] : [[], []];
    this.chart.mark(likely, chosen);
    this.chart.open(this.pointsOf([...likely, ...chosen.slice(-1)]));
    this.chart.camera.reveal(this.pointsOf(chosen.slice(-1)));
    if (step && "given" in step.dataset) return this.give();
    this.chart.say([...this.actions.querySelectorAll(".board-heading, .note, .board-question > p")].map((p) => p.textContent).join(". "));
    if (!takesFocus && !hadFocus) return;
    if (step?.querySelector("[data-places]")) this.chart.window.focus({ preventScroll: true });
    else this.focus("[data-answer], .board-question > form [name=typed], [data-done], [data-back]");
  }

  typed() {
    const filled = [...this.actions.querySelectorAll("[data-sort]")].filter((input) => input.value.trim());
    return { sort: filled.map((input) => input.dataset.sort), typed: filled.map((input) => input.value) };
  }

  pointsOf(things) {
    return things.map((id) => this.chart.spotOf(id)?.point).filter(Boolean);
  }

  focus(selector) {
    (this.actions.querySelector(selector) ?? this.chart.card).focus({ preventScroll: true });
  }

  give() {
    const step = this.actions.querySelector("[data-step]");
    this.isGiven = true;
    this.awaited = step.dataset.line;
    step.querySelector(".board-question")?.remove();
    step.querySelector("[data-back]").hidden = true;
    if (step.querySelector("[data-done]")) {
      step.querySelectorAll("[data-done], [data-close]").forEach((button) => button.remove());
      step.querySelector(".board-buttons").append(step.querySelector("template").content);
    }
    this.chart.mark();
    this.chart.ring.replaceChildren();
    this.focus("[data-close]");
    tell("order", this.awaited);
  }

  ordered({ line, accepted, problems, verdict: words }) {
    if (line === this.shortcut) return this.taken({ line, problems });
    const outcome = this.actions.querySelector(".board-outcome");
    if (!outcome || line !== this.awaited) return;
    const verdict = make("p", `board-verdict ${accepted ? "good" : "bad"}`, words ?? outcome.dataset[accepted ? "accepted" : "refused"]);
    outcome.replaceChildren(verdict, ...problems.map(said));
    this.actions.querySelector("[data-back]").hidden = accepted;
    if (!accepted) this.actions.querySelector("[data-amend]")?.remove();
    this.chart.open(this.pointsOf(ids(outcome.parentNode.dataset.chosen)));
    this.chart.say(outcome.innerText);
  }

  back() {
    const { answers } = this.draft;
    const followsDone = this.isGiven && !this.actions.querySelector("[data-given]");
    if (followsDone) this.step({}, true);
    else if (answers.length) this.step({ answers: answers.slice(0, -1) }, true);
    else this.menu(this.origin.spot, true);
  }

  pressed(event) {
    const data = event.target.closest("button")?.dataset ?? {};
    if ("list" in data) this.menu(null, true);
    else if ("piece" in data) this.menu(this.chart.spotOf(data.piece) ?? { token: data.piece }, true);
    else if ("shortcut" in data) this.take(data.shortcut);
    else if ("verb" in data) this.step({ subject: data.subject, verb: data.verb }, true);
    else if ("answer" in data) this.step({ ...this.typed(), answer: data.answer }, true);
    else if ("amend" in data) this.step({ amending: 1 }, true);
    else if ("back" in data) this.back();
    else if ("done" in data && this.typed().sort.length) this.step({ ...this.typed(), done: 1 }, true);
    else if ("done" in data) this.give();
    else if ("close" in data) this.chart.close();
    else if ("remove" in data) this.remove(event.target.closest("button"));
  }

  // Of lines that read the same, the later ones are told apart by a tab and a count.
  remove(button) {
    const line = button.dataset.remove;
    const alike = button.closest("[data-menu]").querySelectorAll(`[data-remove="${CSS.escape(line)}"]`);
    const repeat = [...alike].indexOf(button);
    this.isRemoving = true;
    tell("remove", repeat ? `${line}\t${repeat}` : line);
  }

  async redraw(text) {
    if (text === this.drawnText || !this.root.dataset.arrows) return;
    this.drawnText = text;
    if (this.origin?.spot && !this.draft && this.isRemoving) this.menu(this.origin.spot, true);
    this.isRemoving = false;
    const markup = await this.post("arrows", { text });
    if (markup !== null) this.chart.patch(markup);
    else if (text === this.drawnText) this.drawnText = null;
  }
}

const board = new Board(document.querySelector("[data-board]"));
document.addEventListener("vedette:ordered", ({ detail }) => board.ordered(detail));
document.addEventListener("vedette:sheet", ({ detail }) => board.redraw(detail.text));
