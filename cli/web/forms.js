/** No form is sent twice, or to a server that would not take it, and what was typed outlasts a reload. */

const TYPED = "form[method=post] :is([type=text], textarea)";

export const RESTARTED = "The server has started again, with a new token. Open the address that it printed in " +
  "another tab, and then go on here.";

/** @returns {Promise<string | undefined>} Why the server would not take a form now. */
export async function serverTrouble() {
  const response = await fetch("/app.js", { method: "HEAD" }).catch(() => undefined);
  if (!response) return "The server is not answering. Start it again, and then go on here.";
  if (response.status === 401) return RESTARTED;
}

/**
 * @param {HTMLFormElement} form
 * @param {string} textContent
 */
export function refuse(form, textContent) {
  const line = form.querySelector(".error") ?? form.insertBefore(document.createElement("p"), form.firstChild);
  Object.assign(line, { className: "error", role: "alert", hidden: false, textContent });
  line.scrollIntoView({ block: "nearest" });
}

/**
 * @param {HTMLFormElement} form
 * @param {() => Promise<void>} [prepare]
 */
export function sendOnce(form, prepare) {
  let state;
  addEventListener("pageshow", () => {
    state = undefined;
    // By it, the server tells a form that is sent twice from one that is filled in again.
    if (form.elements.nonce) form.elements.nonce.value = crypto.randomUUID();
  });
  form.addEventListener("submit", async (event) => {
    if (state === "ready") {
      state = "sent";
      return forgetDrafts(form);
    }
    event.preventDefault();
    if (state) return;
    state = "preparing";
    try {
      const trouble = await serverTrouble();
      if (trouble) throw new Error(trouble);
      await prepare?.();
      state = "ready";
      form.requestSubmit(event.submitter);
    } catch (error) {
      refuse(form, await serverTrouble() ?? error.message);
    }
    if (state !== "sent") state = undefined;
  });
}

/** They are kept for this tab alone, and go when it is closed. */
const draftKey = (field) => `${field.form.dataset.draft ?? field.form.getAttribute("action")} ${field.name}`;

export function keepDrafts() {
  for (const field of document.querySelectorAll(TYPED)) {
    field.value = sessionStorage.getItem(draftKey(field)) ?? field.value;
  }
  addEventListener(
    "input",
    ({ target }) => target.matches(TYPED) && sessionStorage.setItem(draftKey(target), target.value),
  );
}

/** @param {HTMLFormElement} form */
export function forgetDrafts(form) {
  for (const field of form.querySelectorAll("[type=text], textarea")) sessionStorage.removeItem(draftKey(field));
}
