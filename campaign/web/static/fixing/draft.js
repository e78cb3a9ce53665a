// Keeps the map as it is while the draft changes. The server holds all the logic, and the form works without this.

const form = document.getElementById("sheet");
const draft = document.getElementById("draft");
const offline = document.getElementById("offline");
const text = () => document.getElementById("sheet-text").value;
const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`vedette:${name}`, { detail }));
let queue = Promise.resolve();

async function post(name, value) {
  const body = new URLSearchParams(new FormData(form));
  const sent = text();
  body.set(name, value);
  let answer;
  try {
    const response = await fetch(form.action, { method: "POST", body, headers: { "HX-Request": "true" } });
    answer = await response.json();
  } catch {
    offline.hidden = false;
    return { accepted: false, verdict: offline.textContent, problems: [] };
  }
  offline.hidden = true;
  const [typed, wasOpen] = [text(), document.getElementById("as-text").open];
  draft.innerHTML = answer.html;
  document.getElementById("as-text").open ||= wasOpen;
  if (typed !== sent && name !== "add" && name !== "fill") document.getElementById("sheet-text").value = typed;
  tell("sheet", { text: text() });
  return answer;
}

// One at a time, since each answer is made from the text that the last one left.
const send = (name, value) => (queue = queue.then(() => post(name, value)));

form.addEventListener("submit", async (event) => {
  const button = event.submitter;
  if (!button?.name) return;
  event.preventDefault();
  if (form.ariaBusy === "true") return;
  form.ariaBusy = "true";
  await send(button.name, button.value);
  form.ariaBusy = null;
  const isChoosing = button.name === "pick" || form.elements.picked;
  (draft.querySelector("[aria-invalid=true]") ?? (isChoosing ? document.getElementById("adding") : form)).focus();
  if (button.name === "fill" && !isChoosing) draft.querySelector(".given > :last-child")?.scrollIntoView({ block: "center" });
});

// A battle is ruled on by a form of its own, which brings the draft back with it.
for (const battle of document.querySelectorAll(".case form")) {
  battle.addEventListener("submit", () => (battle.elements.draft.value = text()));
}

document.addEventListener("vedette:order", async ({ detail: { line } }) => tell("ordered", { ...(await send("add", line)), line }));
