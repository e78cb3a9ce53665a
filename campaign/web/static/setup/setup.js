// The pages work without this, but the operator has more to type.

const zones = document.querySelector("[data-guess-zone] [name=zone]");
const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones?.value === "UTC" && [...zones.options].some((option) => option.value === zone)) zones.value = zone;

const provider = document.getElementById("id_provider");
if (provider) {
  const fields = provider.form.elements;
  const servers = document.getElementById("servers");
  const notes = [...document.querySelectorAll("[data-provider]")];

  const show = () => {
    const domain = fields.address.value.toLowerCase().match(/@([\w.-]+)/)?.[1];
    const chosen = notes.find(({ dataset }) =>
      provider.value ? dataset.provider === provider.value : dataset.domains.split(" ").includes(domain),
    );
    const isRefusedAlready = provider.getAttribute("aria-invalid") && chosen?.classList.contains("bad");
    for (const note of notes) note.hidden = note !== chosen || Boolean(isRefusedAlready);
    servers.hidden = provider.value !== "other" && !servers.querySelector("[aria-invalid]");
    return chosen;
  };

  // "Another" starts from the servers of the provider chosen before it.
  const fill = () => {
    const chosen = show();
    for (const way of ["imap", "smtp"]) {
      if (!chosen?.dataset[way] || !fields[`${way}_host`]) continue;
      const [host, port] = chosen.dataset[way].split(":");
      fields[`${way}_host`].value = host;
      fields[`${way}_port`].value = port;
      fields[`${way}_security`].value = port === "587" ? "tls" : "ssl";
    }
  };

  provider.addEventListener("change", fill);
  fields.address.addEventListener("input", fill);
  show();
}
