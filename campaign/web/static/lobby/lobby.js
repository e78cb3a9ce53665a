// A newcomer starts in the time zone of their device.
const zones = document.querySelector("[data-guess-zone]");
const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones && [...zones.options].some((option) => option.value === own)) zones.value = own;
