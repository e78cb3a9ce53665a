// Sends the form after each change, one request at a time. Until the server has it, the tab keeps it too.

const PAUSE = 350; // ms
const RETRY = 5000;

export class Saver {
  constructor(form, { grid, answered }) {
    Object.assign(this, { form, grid, answered, changes: 0, saved: 0, queue: Promise.resolve() });
    addEventListener("beforeunload", (event) => this.changes > this.saved && !this.isPosting && event.preventDefault());
    addEventListener("online", () => this.changes > this.saved && this.send());
  }

  get key() {
    return `sketch ${this.form.getAttribute("action")}`;
  }

  // True if the tab held work that the server may never have had.
  restore() {
    const kept = sessionStorage.getItem(this.key);
    if (!kept) return false;
    const values = new URLSearchParams(kept);
    for (const field of this.form.querySelectorAll("input[name], select, textarea")) {
      if (field.name === "csrfmiddlewaretoken") continue;
      if (["checkbox", "radio"].includes(field.type)) field.checked = values.getAll(field.name).includes(field.value);
      else field.value = values.get(field.name) ?? field.value;
    }
    return true;
  }

  changed() {
    this.changes++;
    sessionStorage.setItem(this.key, new URLSearchParams(new FormData(this.form)));
    this.mark();
    this.later(PAUSE);
  }

  later(delay) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.send(), delay);
  }

  // The form is about to be posted whole. A download does not leave the page.
  posting() {
    this.isPosting = true;
    setTimeout(() => (this.isPosting = false), RETRY);
  }

  mark() {
    document.getElementById("saved").hidden = this.changes > this.saved;
    document.getElementById("unsaved").hidden = this.changes === this.saved;
  }

  send(button) {
    clearTimeout(this.timer);
    return (this.queue = this.queue.then(() => this.post(button)));
  }

  async post(button) {
    const { form, changes } = this;
    const body = new URLSearchParams([...new FormData(form), ["grid", this.grid()], [button ?? "save", ""]]);
    const request = fetch(form.getAttribute("action"), { method: "POST", body, headers: { Accept: "application/json" } });
    const answer = await request.then((response) => response.json()).catch(() => null);
    document.getElementById("offline").hidden = Boolean(answer);
    if (!answer) return this.later(RETRY);
    if (answer.is_saved) this.saved = changes;
    if (this.saved === this.changes) sessionStorage.removeItem(this.key);
    form.elements.revision.value = answer.revision;
    form.setAttribute("action", answer.address);
    history.replaceState(null, "", answer.address);
    this.mark();
    this.answered(answer, { isFresh: changes === this.changes, button });
  }
}
