// Works out every roll again in the visitor's browser. It shares no code with the server.

const BATCH = 500;
const RANGE = 1n << 256n;

const form = document.querySelector("[data-check]");
const progress = form.querySelector("progress");

const toHex = (buffer) => [...new Uint8Array(buffer)].map((byte) => byte.toString(16).padStart(2, "0")).join("");
const toBytes = (hex) => Uint8Array.from(hex.match(/../g), (pair) => parseInt(pair, 16));

// A mail program may have wrapped it, quoted it, or copied the words around it.
function fingerprintsIn(pasted) {
  const text = pasted.normalize("NFKC").toLowerCase().replace(/\p{Cf}/gu, "");
  const whole = /\b[0-9a-f]{64}\b/g;
  return text.match(whole) ?? text.replace(/[\s>]/g, "").match(whole) ?? [];
}

async function isTrue(key, { step, rule, subject, nth, sides, faces }) {
  if (sides < 1 || faces.length === 0) return false;
  const fair = RANGE - (RANGE % BigInt(sides));
  const fallen = [];
  for (let n = 0; fallen.length < faces.length; n++) {
    const message = new TextEncoder().encode(JSON.stringify(["roll", step, rule, subject, nth, n]));
    const number = BigInt(`0x${toHex(await crypto.subtle.sign("HMAC", key, message))}`);
    if (number < fair) fallen.push(Number(number % BigInt(sides)) + 1);
  }
  return fallen.every((face, at) => face === faces[at]);
}

const toKey = (secret) => crypto.subtle.importKey("raw", secret, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);

async function countFalse(secrets, rolls) {
  const keys = await Promise.all(secrets.map(toKey));
  const isSound = (roll) => isNext(roll) && (roll.is_fixed || isTrue(keys[roll.secret ?? 0], roll));
  const made = new Map();
  // A gap in the count would be a roll thrown away for a better one.
  function isNext({ run, step, rule, subject, nth }) {
    const kind = JSON.stringify([run, step, rule, subject]);
    made.set(kind, (made.get(kind) ?? 0) + 1);
    return made.get(kind) === nth;
  }
  let count = 0;
  for (let done = 0; done < rolls.length; done += BATCH) {
    progress.value = done / rolls.length;
    const verdicts = await Promise.all(rolls.slice(done, done + BATCH).map(isSound));
    count += verdicts.filter((verdict) => !verdict).length;
  }
  return count;
}

function tell(finding, count) {
  const note = form.querySelector(`[data-finding="${finding}"]`);
  if (count !== undefined) note.querySelector("b").textContent = count;
  note.hidden = false;
}

async function check() {
  if (!crypto.subtle) return tell("insecure");
  const pasted = form.elements.fingerprint.value.trim();
  const fingerprints = fingerprintsIn(pasted);
  if (pasted && fingerprints.length === 0) return tell("unreadable");
  const secrets = [...document.querySelectorAll("[data-secret]")].map((shown) => toBytes(shown.textContent.trim()));
  const digests = await Promise.all(secrets.map((secret) => crypto.subtle.digest("SHA-256", secret)));
  const matched = digests.filter((digest) => fingerprints.includes(toHex(digest))).length;
  tell(!pasted ? "unproven" : matched === secrets.length ? "same" : matched ? "some" : "other");

  const answer = await fetch(form.dataset.check);
  if (!answer.ok) return tell("failed");
  const rolls = (await answer.text()).split("\n").filter(Boolean).map((line) => JSON.parse(line));
  const falseCount = await countFalse(secrets, rolls);
  const fixedCount = rolls.filter((roll) => roll.is_fixed).length;
  tell(falseCount ? "false" : "true", falseCount || rolls.length - fixedCount);
  if (fixedCount) tell("fixed", fixedCount);
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (!progress.hidden) return;
  for (const note of form.querySelectorAll("[data-finding]")) note.hidden = true;
  progress.hidden = false;
  await check().catch(() => tell("failed"));
  progress.hidden = true;
});
