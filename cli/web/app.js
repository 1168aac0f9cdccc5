/** What plain forms cannot do: uploads with progress, the live view, and the reviewer's keys. */

const PAPER = /\.(?:pdf|tex|md|docx|odt)$/i;
const OUTCOME_KEYS = { p: "pass", f: "fail", n: "not-applicable" };
const POLL_MS = 700;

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

/**
 * The keys act only while a verdict has the focus, so they never surprise one who uses a screen reader's own.
 * @param {HTMLElement[]} cards
 */
function takeKeys(cards) {
  const focus = (card) => {
    card?.focus({ preventScroll: true });
    card?.scrollIntoView();
  };
  const named = cards.find(({ id }) => id === decodeURIComponent(location.hash.slice(1)));
  if (named) focus(named);
  else cards[0].focus({ preventScroll: true });
  for (const [at, card] of cards.entries()) {
    card.addEventListener("keydown", (event) => {
      const { key, target, ctrlKey, metaKey, altKey } = event;
      const form = card.querySelector("form");
      if (key === "Escape") return card.focus();
      if (ctrlKey || metaKey || altKey || target.type === "text" || !/^[jkcpfn]$/.test(key)) return;
      event.preventDefault();
      if (key === "j" || key === "k") return focus(cards[at + (key === "j" ? 1 : -1)]);
      if (key === "c") {
        for (const radio of form.elements.outcome) radio.checked = radio.defaultChecked;
        return form.requestSubmit();
      }
      form.elements.outcome.value = OUTCOME_KEYS[key];
      form.elements.reason.focus();
    });
  }
}

document.querySelectorAll("#configuration").forEach(takeUploads);
document.querySelectorAll("#live[data-source]").forEach(follow);
const cards = [...document.querySelectorAll("article.verdict")];
if (cards.length > 0) takeKeys(cards);
