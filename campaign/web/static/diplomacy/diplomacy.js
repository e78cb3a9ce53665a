// Looks for new messages while the page is in sight, and keeps the end of a thread in view.

const POLL_MS = 10_000;
const NEAR_THE_END = 120; // pixels
const page = document.documentElement;

function poll() {
  if (document.hidden) return;
  for (const list of document.querySelectorAll("[data-polls]")) list.dispatchEvent(new Event("poll"));
}
setInterval(poll, POLL_MS);
document.addEventListener("visibilitychange", poll);
// Going back from a thread may bring the list as it was left.
window.addEventListener("pageshow", (event) => {
  if (event.persisted && document.getElementById("inbox")) htmx.ajax("GET", inboxAddress(), { target: "#inbox", swap: "outerHTML" });
});
const inboxAddress = () => document.getElementById("inbox").getAttribute("hx-get").split("?")[0];

const reply = document.getElementById("reply");
if (reply) {
  let wasAtTheEnd = false;
  document.addEventListener("htmx:beforeSwap", () => {
    wasAtTheEnd = page.scrollHeight - page.scrollTop - page.clientHeight < NEAR_THE_END;
  });
  document.addEventListener("htmx:afterSwap", () => wasAtTheEnd && scrollTo(0, page.scrollHeight));
  reply.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) reply.requestSubmit();
  });
}
