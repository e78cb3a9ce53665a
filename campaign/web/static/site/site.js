// What every page does once scripts run. Each page also works without them.

document.documentElement.classList.add("scripted");

const offline = document.getElementById("offline");
for (const failure of ["htmx:sendError", "htmx:responseError", "htmx:timeout"]) {
  document.addEventListener(failure, () => (offline.hidden = false));
}
document.addEventListener("htmx:afterSwap", () => (offline.hidden = true));

// <button data-copy="id" data-copied="Copied"> copies the value of that field.
document.addEventListener("click", async (event) => {
  const button = event.target.closest("[data-copy]");
  if (!button) return;
  const field = document.getElementById(button.dataset.copy);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    button.textContent = button.dataset.copied;
  } catch {
    // Without HTTPS there is no clipboard. The text is selected, ready to copy by hand.
  }
});

document.querySelector("[aria-invalid=true]")?.focus();
