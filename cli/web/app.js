/** What plain forms cannot do: uploads with progress, the live view, and reviewing by key. */

const PAPER = /\.(?:pdf|tex|md|docx|odt)$/i;
const OUTCOME_KEYS = { p: "pass", f: "fail", n: "not-applicable" };
const POLL_MS = 700;
/** A second `c` within this time is a stutter: nobody has read the next verdict yet. */
const DOUBLE_PRESS_MS = 400;

/** @param {HTMLFormElement} form */
function takeUploads(form) {
  const zone = form.querySelector(".drop");
  const [packageInput, paperInput] = form.querySelectorAll("[data-upload]");
  // On the whole page, or a near miss would make the browser open the file.
  addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  addEventListener("dragleave", () => zone.classList.remove("over"));
  addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    for (const file of event.dataTransfer.files) {
      const one = new DataTransfer();
      one.items.add(file);
      (PAPER.test(file.name) ? paperInput : packageInput).files = one.files;
    }
  });
  let isBusy = false;
  form.addEventListener("submit", async (event) => {
    const waiting = [packageInput, paperInput].filter(({ files }) => files.length > 0);
    const [status, refusal] = ["uploading", "refusal"].map((id) => document.getElementById(id));
    if (waiting.length === 0) return;
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    try {
      for (const input of waiting) {
        form.elements[input.dataset.upload].value = await upload(input.files[0], Number(form.dataset.limit), status);
        input.value = "";
      }
      form.requestSubmit(event.submitter);
    } catch (error) {
      Object.assign(refusal, { textContent: error.message, hidden: false }).scrollIntoView({ block: "nearest" });
      status.textContent = "";
    }
    isBusy = false;
  });
}

/**
 * @param {File} file
 * @param {number} limit
 * @param {HTMLElement} status
 * @returns {Promise<string>} The upload's ticket.
 */
function upload(file, limit, status) {
  return new Promise((resolve, reject) => {
    if (file.size > limit) throw new Error(`${file.name} is too large. Start the server with a larger --max-upload.`);
    const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    request.upload.onprogress = ({ loaded, total }) => {
      status.textContent = `Uploading ${file.name}: ${10 * Math.floor(10 * loaded / total)}%`;
    };
    request.onloadend = () => {
      if (request.status === 200) return resolve(request.response.ticket);
      const unsent =
        `${file.name} could not be sent. If it is a folder, zip it first; else check that the server runs.`;
      reject(new Error(request.response?.error ?? unsent));
    };
    request.open("PUT", `/uploads?name=${encodeURIComponent(file.name)}`);
    request.send(file);
  });
}

/** @param {HTMLElement} live */
async function follow(live) {
  const status = document.getElementById("status");
  const say = (text) => status.textContent !== text && (status.textContent = text);
  for (let shown; true;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const response = await fetch(live.dataset.source).catch(() => undefined);
    if (!response) say("The server is not answering. This check goes on when it starts again.");
    else if (response.status === 401) return say("The server has started again. Open the address that it printed.");
    else {
      const news = await response.json().catch(() => ({}));
      if (news.status !== "working") return location.reload();
      say(news.stage);
      // The server has escaped all text in it.
      if (news.html !== shown) live.innerHTML = shown = news.html;
    }
  }
}

const allCards = () => [...document.querySelectorAll("article.verdict")];

/** @param {HTMLElement | undefined} card */
function goTo(card) {
  card?.focus({ preventScroll: true });
  card?.scrollIntoView();
}

/** @param {HTMLFormElement} form */
function isChanged(form) {
  return form.elements.outcome.value !== form.dataset.standing;
}

/** @param {HTMLFormElement} form */
function nameButton(form) {
  form.querySelector("button").textContent = isChanged(form) ? "Record" : "Confirm";
}

/** The keys act only while a card itself has the focus, so they never take what is typed, or a screen reader's own. */
function takeKeys() {
  let confirmedAt = -Infinity;
  addEventListener("keydown", (event) => {
    const { key, target, ctrlKey, metaKey, altKey, repeat, timeStamp } = event;
    const card = target.closest("article.verdict");
    if (!card || ctrlKey || metaKey || altKey) return;
    if (key === "Escape") return card.focus();
    if (!/^\S$/u.test(key) || target.matches("[type=text], select")) return;
    const form = card.querySelector("form");
    const choice = form.querySelector(`[name=outcome][value="${OUTCOME_KEYS[key]}"]`);
    // Any other letter starts a reason, and the browser puts it there.
    if (target !== card || !(choice || /^[jkc]$/.test(key))) return form.elements.reason.focus();
    event.preventDefault();
    if (key === "j" || key === "k") return goTo(allCards()[allCards().indexOf(card) + (key === "j" ? 1 : -1)]);
    if (choice) {
      choice.click();
      return form.elements.reason.focus();
    }
    const isStutter = repeat || timeStamp - confirmedAt < DOUBLE_PRESS_MS;
    confirmedAt = timeStamp;
    if (isChanged(form)) form.elements.reason.focus();
    else if (!isStutter) form.requestSubmit();
  });
}

/**
 * Sends one card's form and replaces that card alone, so that what was typed in the others stays.
 * @param {HTMLFormElement} form
 */
async function record(form) {
  const card = form.closest("article");
  if (card.ariaBusy) return;
  card.ariaBusy = "true";
  if (isChanged(form)) form.elements.reason.focus();
  const body = new URLSearchParams(new FormData(form));
  const response = await fetch(form.action, { method: "POST", body }).catch(() => undefined);
  const page = new DOMParser().parseFromString(await response?.text().catch(() => "") ?? "", "text/html");
  const fresh = page.getElementById(card.id);
  card.ariaBusy = null;
  if (!fresh) {
    const cause = (page.querySelector(".error") ?? page.body).textContent || "The server is not answering.";
    form.querySelector(".error")?.remove();
    const textContent = `Nothing was recorded. ${cause}`;
    return form.prepend(Object.assign(document.createElement("p"), { className: "error", role: "alert", textContent }));
  }
  const hadFocus = card.contains(document.activeElement);
  card.replaceWith(fresh);
  document.getElementById("standing").replaceWith(page.getElementById("standing"));
  // A waiver changes how other verdicts are marked.
  for (const heading of page.querySelectorAll("article > h2")) {
    document.getElementById(heading.id)?.replaceWith(heading);
  }
  const { elements } = fresh.querySelector("form");
  nameButton(fresh.querySelector("form"));
  if (response.ok) {
    document.getElementById("saved").textContent = `Recorded: ${card.id}`;
    if (hadFocus) goTo(allCards()[allCards().indexOf(fresh) + 1] ?? fresh);
    return;
  }
  // The reviewer may have typed on while the answer was on its way.
  for (const name of ["reason", "message"].filter((name) => form.elements[name].value)) {
    elements[name].value = form.elements[name].value;
  }
  if (hadFocus) elements.reason.focus();
}

/** @param {HTMLElement[]} cards */
function takeReviews(cards) {
  takeKeys();
  document.querySelectorAll(".decide").forEach(nameButton);
  addEventListener("change", ({ target }) => nameButton(target.form));
  addEventListener("submit", (event) => {
    event.preventDefault();
    record(event.target);
  });
  // The second click of two would land on the next card, which has scrolled into its place.
  addEventListener(
    "click",
    (event) => event.detail > 1 && event.target.closest("button, .decide fieldset") && event.preventDefault(),
  );
  const named = cards.find(({ id }) => id === decodeURIComponent(location.hash.slice(1)));
  if (named) goTo(named);
  else cards[0].focus({ preventScroll: true });
}

document.querySelectorAll("#configuration").forEach(takeUploads);
document.querySelectorAll("#live[data-source]").forEach(follow);
if (allCards().length > 0) takeReviews(allCards());
