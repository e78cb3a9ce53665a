// A live answer leaves the fields alone, so its problems are copied beside them here.

const form = document.getElementById("battle");

function showProblems() {
  for (const old of form.querySelectorAll(".errorlist")) old.remove();
  for (const field of form.querySelectorAll("[aria-invalid]")) field.removeAttribute("aria-invalid");
  for (const problem of form.querySelectorAll("[data-field]")) {
    const field = document.getElementById(problem.dataset.field);
    const words = document.createElement("p");
    words.className = "errorlist";
    words.id = `${field.id}_error`;
    words.textContent = problem.querySelector("span").textContent;
    field.closest(".field").append(words);
    field.closest("details")?.setAttribute("open", "");
    field.setAttribute("aria-invalid", "true");
    field.setAttribute("aria-describedby", `${field.id}_helptext ${words.id}`);
  }
}

// What was unfolded in one answer stays so in the next.
let unfolded = [];
const folds = () => [...form.querySelectorAll("#answer details")];
form.addEventListener("htmx:beforeSwap", () => {
  if (folds().length) unfolded = folds().map((fold) => fold.open);
});
form.addEventListener("htmx:afterRequest", () => {
  folds().forEach((fold, at) => (fold.open = Boolean(unfolded[at])));
  showProblems();
});

// Typing asks for an answer after a pause. Asked after a click on Roll, it would cancel the roll.
let rolling = false;
form.addEventListener("htmx:confirm", (event) => {
  if (event.detail.triggeringEvent.type === "input" && rolling) event.preventDefault();
  else rolling = event.detail.triggeringEvent.submitter?.name === "roll";
});
form.addEventListener("input", () => (rolling = false));
