// Picking a place on the map, or one of those proposed, fills in the site.
const field = document.querySelector("[name=site]");

document.querySelector("[data-map]")?.addEventListener("map:pick", ({ detail }) => {
  if (detail.area) field.value = detail.area;
});

for (const proposal of document.querySelectorAll("[data-site]")) {
  const { site } = proposal.dataset;
  const button = Object.assign(document.createElement("button"), { type: "button", className: "small", textContent: site });
  button.addEventListener("click", () => {
    field.value = site;
    field.focus();
  });
  proposal.firstElementChild.replaceWith(button);
}
