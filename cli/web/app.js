/** What plain forms cannot do: uploads with progress, the live view, and reviewing by key. */
import { forgetDrafts, keepDrafts, refuse, RESTARTED, sendOnce, serverTrouble } from "./forms.js";
import { takeUploads } from "./uploads.js";

const OUTCOME_KEYS = { p: "pass", f: "fail", n: "not-applicable" };
const POLL_MS = 700;
/** A second `c` within this time is a stutter: nobody has read the next verdict yet. */
const DOUBLE_PRESS_MS = 400;

/** @param {HTMLElement} live */
async function follow(live) {
  const status = document.getElementById("status");
  const say = (text) => status.textContent !== text && (status.textContent = text);
  for (let shown; true;) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    const response = await fetch(live.dataset.source).catch(() => undefined);
    if (!response) say("The server is not answering. This check goes on when it starts again.");
    else if (response.status === 401) say(RESTARTED);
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
    const cause = await serverTrouble() ?? (page.querySelector(".error") ?? page.body).textContent;
    return refuse(form, `Nothing was recorded. ${cause}`);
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
    forgetDrafts(form);
    document.getElementById("saved").textContent = `Saved: ${form.dataset.title}`;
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
  addEventListener("change", ({ target }) => target.closest(".decide") && nameButton(target.form));
  addEventListener("submit", (event) => {
    if (!event.target.matches(".decide")) return;
    event.preventDefault();
    record(event.target);
  });
  // The second click of two would land on the next card, which has scrolled into its place.
  addEventListener(
    "click",
    (event) => event.detail > 1 && event.target.closest(".decide :is(button, fieldset)") && event.preventDefault(),
  );
  const named = cards.find(({ id }) => id === decodeURIComponent(location.hash.slice(1)));
  if (named) goTo(named);
  else if (!location.hash) cards[0].focus({ preventScroll: true });
}

keepDrafts();
for (const form of document.querySelectorAll("form[method=post]:not(.decide)")) {
  sendOnce(form, form.id === "configuration" ? takeUploads(form, (message) => refuse(form, message)) : undefined);
}
document.querySelectorAll("#live[data-source]").forEach(follow);
if (allCards().length > 0) takeReviews(allCards());
