/// <reference lib="dom" />
// Sorts and filters the committee's table, and copies a message. Without it the table is whole, in the list's order.
const table = document.querySelector(".committee");
const filters = document.querySelector(".table-filters");
const [search, kind] = filters.querySelectorAll("input, select");
const headings = [...table.tHead.rows[0].cells];
const rows = [...table.tBodies[0].rows];
const words = new Map(rows.map((row) => {
  const copy = row.cloneNode(true);
  for (const message of copy.querySelectorAll(".message")) message.remove();
  return [row, [...copy.cells].map((cell) => cell.textContent).join(" ").toLowerCase()];
}));
const { compare } = new Intl.Collator(undefined, { numeric: true });

function filter() {
  const wanted = search.value.toLowerCase().split(/\s+/);
  for (const row of rows) {
    const isOfKind = kind.value === "" || row.dataset.kinds.split(" ").includes(kind.value);
    row.hidden = !isOfKind || !wanted.every((word) => words.get(row).includes(word));
  }
  filters.querySelector("output").value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} shown`;
}

function sort({ column, order }) {
  const key = (row) => row.cells[column]?.dataset.sort ?? "";
  const sign = order === "ascending" ? 1 : -1;
  // Rows that have no value stay at the end.
  table.tBodies[0].append(...rows.toSorted((a, b) => !key(a) - !key(b) || sign * compare(key(a), key(b))));
  headings.forEach((heading, at) => heading.ariaSort = at === column ? order : null);
}

async function copy(button) {
  const text = button.closest(".message").querySelector("pre");
  const label = button.firstChild;
  const before = button.dataset.copy;
  try {
    await navigator.clipboard.writeText(text.textContent);
    label.data = "Copied";
  } catch {
    text.closest("[popover]").showPopover();
    getSelection().selectAllChildren(text);
    label.data = "Selected";
  }
  button.addEventListener("blur", () => label.data = before, { once: true });
}

table.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.copy) copy(button);
  if (!button?.dataset.first) return;
  const heading = button.parentElement;
  const order = { ascending: "descending", descending: "ascending" }[heading.ariaSort] ?? button.dataset.first;
  // It then survives a visit to a report.
  history.replaceState({ column: heading.cellIndex, order }, "");
  sort(history.state);
});
filters.addEventListener("input", filter);
addEventListener("pageshow", () => setTimeout(filter));
for (const element of document.querySelectorAll(".table-filters, [data-copy]")) element.hidden = false;
if (history.state?.order) sort(history.state);
filter();
