const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

// A newcomer starts in the time zone of their device.
const link = document.getElementById("use-link");
if (link) {
  link.elements.zone.value = zone ?? "";
  // A second click would find the link used up, and its answer would replace the first.
  link.addEventListener("submit", () => (link.querySelector("button").disabled = true));
}

const offer = document.getElementById("device-zone");
const zones = document.getElementById("id_zone");
if (offer && zones.value !== zone && [...zones.options].some((option) => option.value === zone)) {
  offer.querySelector("span").textContent = zone.replaceAll("_", " ");
  offer.hidden = false;
  offer.addEventListener("click", () => {
    zones.value = zone;
    zones.focus();
    offer.hidden = true;
  });
}
