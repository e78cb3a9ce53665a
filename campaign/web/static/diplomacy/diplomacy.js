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

// A poll that fails is tried again, so it need not alarm anyone.
for (const failure of ["htmx:sendError", "htmx:responseError"]) {
  document.body.addEventListener(failure, (event) => event.target.matches("[data-polls]") && event.stopPropagation());
}

// Going back from a thread may bring the list as it was left, with that thread still unread.
addEventListener("pageshow", (event) => {
  const inbox = document.getElementById("inbox");
  if (!event.persisted || !inbox) return;
  htmx.ajax("GET", inbox.getAttribute("hx-get").split("?")[0], { target: inbox, swap: "outerHTML" });
});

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
