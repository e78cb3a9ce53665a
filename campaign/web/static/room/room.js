// The sheet without page loads. The server decides everything: this posts the form, and swaps in what comes back.

const POLL = 20_000;
const AFTER_READY = [700, 1500, 2500, 4000, 7000, 12_000]; // ms: the turn may be played at once
const byId = (id) => document.getElementById(id);
const form = byId("sheet");
const text = byId("sheet-text");
const address = form.action.split("#")[0];
const pending = new Set();
let queue = Promise.resolve();
let isLeaving = false;
let awaitsTurn = false;

const announce = (name, detail) => document.dispatchEvent(new CustomEvent(`vedette:${name}`, { detail }));
const tidy = (value) => value.split("\n").map((line) => line.trim()).filter(Boolean).join("\n");
const isSaved = () => tidy(text.value) === byId("sheet-editor").dataset.saved;
const announceSheet = () => announce("sheet", { text: text.value, saved: isSaved() });

function mark() {
  byId("mark-saved").hidden = !isSaved();
  byId("mark-unsaved").hidden = isSaved();
}

function show(pane) {
  form.dataset.pane = pane;
  for (const tab of form.querySelectorAll(".segments [data-show]")) {
    tab.setAttribute("aria-pressed", tab.dataset.show === pane);
  }
}

// One at a time, since each needs the revision that the one before leaves. A double click counts once.
function press(name, value = "", options = {}) {
  const key = `${name}=${value}`;
  if (pending.has(key)) return Promise.resolve(null);
  pending.add(key);
  queue = queue
    .then(() => post(name, value, options))
    .catch(() => {
      byId("offline").hidden = Boolean(options.isQuiet);
      return { accepted: false, problems: [{ severity: "error", cause: byId("offline").textContent, fix: "" }] };
    })
    .finally(() => {
      pending.delete(key);
      text.readOnly = false;
      form.removeAttribute("aria-busy");
    });
  return queue;
}

async function post(name, value, { url = address, isQuiet = false }) {
  const body = new URLSearchParams(new FormData(form));
  body.set(name, value);
  const sent = text.value;
  // The answer brings the text back, changed perhaps, so what was typed meanwhile would be lost.
  text.readOnly = !isQuiet;
  form.setAttribute("aria-busy", !isQuiet);
  const signal = AbortSignal.timeout(30_000);
  const answer = await (await fetch(url, { method: "POST", body, signal, headers: { "HX-Request": "true" } })).json();
  byId("offline").hidden = true;
  if (answer.go) {
    isLeaving = true;
    location.assign(answer.go);
  } else if (answer.is_late && isQuiet && awaitsTurn && isSaved()) {
    sessionStorage.setItem("awaits-turn", address);
    // Not a reload, which would keep the page scrolled past the new map.
    location.assign(address);
  } else if (answer.is_late && isQuiet) {
    byId("new-turn").hidden = false;
  } else if (answer.is_late) {
    loadWholePage(name, value);
  } else if (text.value === sent) {
    take(answer, name, isQuiet);
    return answer;
  }
  return null;
}

function loadWholePage(name, value = "") {
  isLeaving = true;
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  form.submit();
}

function take(answer, name, isQuiet) {
  const fresh = new DOMParser().parseFromString(answer.html, "text/html");
  const freshText = fresh.getElementById("sheet-text");
  if (!freshText || fresh.getElementById("sheet-head").dataset.opening !== byId("sheet-head").dataset.opening) {
    // An act has ended the turn. The text is the server's, so that the act is not offered again.
    text.value = freshText?.value ?? "";
    byId("sheet-editor").replaceWith(fresh.getElementById("sheet-editor"));
    return isSaved() ? location.assign(address) : loadWholePage("refresh");
  }
  const focused = document.activeElement;
  const home = focused.closest("[data-part]")?.id;
  window.htmx.trigger(text, "htmx:abort");
  for (const part of fresh.querySelectorAll("[data-part]")) {
    // A form that is half filled in stays as it is.
    if (part.id === "sheet-form" && !["pick", "fill"].includes(name)) continue;
    const old = byId(part.id);
    old.replaceChildren(...part.childNodes);
    Object.assign(old.dataset, part.dataset);
  }
  if (tidy(text.value) !== tidy(freshText.value)) {
    const { selectionStart, selectionEnd } = text;
    text.value = freshText.value;
    text.setSelectionRange(selectionStart, selectionEnd);
  }
  if (answer.pane) show(answer.pane);
  mark();
  announceSheet();
  if (!isQuiet) guideFocus(name, focused, home);
}

function guideFocus(name, focused, home) {
  const invalid = name === "fill" && form.querySelector("[aria-invalid=true]");
  const asks = form.querySelector("[data-asks]");
  // An order refused on the map is explained there.
  if (invalid) invalid.focus();
  else if (asks && (name !== "add" || asks.querySelector("button"))) byId("sheet-outcome").focus();
  else if (["mend", "template"].includes(name)) text.focus();
  else if (name === "fill") byId("sheet-list").focus();
  else if (!focused.isConnected) (byId(focused.id) ?? byId(home)).focus({ preventScroll: name !== "pick" });
}

async function poll() {
  if (document.hidden || pending.size || !byId("new-turn").hidden) return;
  try {
    const { stamp } = await (await fetch(form.dataset.stampUrl)).json();
    // A question on show would be wiped out before it was answered.
    const isAsking = form.querySelector("[formaction]");
    if (stamp !== byId("sheet-head").dataset.stamp && !isAsking) press("refresh", "", { isQuiet: true });
  } catch {
    // Out of reach or signed out: the next thing that the player does will say so.
  }
}

// A player who has said that they are ready is taken to the next turn without being asked.
function awaitTurn() {
  awaitsTurn = true;
  AFTER_READY.forEach((delay) => setTimeout(poll, delay));
}

function start() {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const { name, value } = event.submitter;
    const url = event.submitter.hasAttribute("formaction") ? event.submitter.formAction : address;
    press(name, value, { url });
    awaitsTurn = false;
    if (name === "ready" && value === "yes") awaitTurn();
  });
  form.addEventListener("click", (event) => {
    const tab = event.target.closest("[data-show]");
    if (!tab) return;
    show(tab.dataset.show);
    if (!tab.closest(".segments")) byId("sheet-form").focus();
  });
  text.addEventListener("input", mark);
  text.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) press("save");
  });
  byId("sheet-check").addEventListener("htmx:afterSwap", announceSheet);

  document.addEventListener("vedette:order", async ({ detail: { line } }) => {
    const answer = await press("add", line);
    if (answer) announce("ordered", { line, accepted: answer.accepted, problems: answer.problems });
  });
  document.addEventListener("vedette:remove", ({ detail: { line } }) => press("remove", line));
  window.addEventListener("beforeunload", (event) => {
    if (!isLeaving && !isSaved()) event.preventDefault();
  });
  document.addEventListener("visibilitychange", poll);
  setInterval(poll, POLL);
  // The next turn may be a bot's, and over in a moment.
  if (sessionStorage.getItem("awaits-turn") === address && !byId("ready")) awaitTurn();
  sessionStorage.removeItem("awaits-turn");

  show(isSaved() || form.dataset.pane !== "list" ? form.dataset.pane : "text");
  mark();
}

if (text) start();
