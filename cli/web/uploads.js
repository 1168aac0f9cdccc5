/** The files that a form holds: dropped or chosen, listed, removable, and sent when the form is. */

const PAPER = /^(?!read[-_ ]?me).*\.(?:pdf|tex|md|docx|odt)$/i;
const ARCHIVE = /\.(?:zip|tar|tgz|gz|bz2|xz|zst|7z|rar)$/i;
/** A check never reads git's history, which is often most of a folder. */
const HISTORY = /(?:^|\/)\.git\/(?:objects|lfs)\//;
const PARALLEL_FILES = 4;

/**
 * A file, or a folder with its files. A path that ends in a slash is of an empty folder.
 * @typedef {{ name: string, file?: File, members?: [path: string, file?: File][] }} Item
 */

/** The package, or the paper. Its hidden field holds the ticket of what the server already has. */
class Slot {
  /** @type {Item[]} */
  items = [];

  /** @param {HTMLElement} element */
  constructor(element) {
    this.ticket = element.querySelector("[type=hidden]");
    this.list = element.querySelector("ul");
    this.takesOne = this.ticket.name === "paper_upload";
    element.addEventListener("change", ({ target }) => {
      this.add(target.webkitdirectory ? chosenFolder([...target.files]) : [...target.files].map(fileItem));
      target.value = "";
    });
    this.list.addEventListener("click", ({ target }) => {
      if (!target.matches("button")) return;
      this.items = this.items.filter(({ name }) => name !== target.value);
      this.#changed();
      element.querySelector("input").focus();
    });
  }

  /** @param {Item[]} items */
  add(items) {
    if (items.length === 0) return;
    const kept = this.takesOne ? [] : this.items.filter((old) => items.every(({ name }) => name !== old.name));
    this.items = [...kept, ...items];
    this.#changed();
  }

  #changed() {
    this.ticket.value = "";
    this.list.replaceChildren(...this.items.map(({ name, members }) => {
      const count = members?.filter(([, file]) => file).length;
      const textContent = members ? `${name}/ (${count} file${count === 1 ? "" : "s"})` : name;
      const remove = { type: "button", textContent: "Remove", ariaLabel: `Remove ${name}`, value: name };
      const row = document.createElement("li");
      row.append(
        Object.assign(document.createElement("span"), { textContent }),
        Object.assign(document.createElement("button"), remove),
      );
      return row;
    }));
  }

  /** Several items become one folder. */
  async send(limit, tell) {
    const [first, second] = this.items.toSorted((a, b) => a.name < b.name ? -1 : 1);
    if (!first || this.ticket.value) return;
    const name = second ? `${first.name} and ${this.items.length - 1} more` : first.name;
    const inside = ({ name, file, members }) =>
      members?.map(([path, one]) => [`${name}/${path}`, one]) ?? [[name, file]];
    const members = second || first.file ? this.items.flatMap(inside) : first.members;
    const total = members.reduce((sum, [, file]) => sum + (file?.size ?? 0), 0);
    if (total > limit.bytes) throw new Error(`${name} ${limit.refusal}`);
    let sent = 0;
    const count = (bytes) => tell(`Uploading ${name}: ${10 * Math.floor(10 * (sent += bytes) / (total || 1))}%`);
    if (!second && first.file) return void (this.ticket.value = await put({ name }, first.file, count));
    const ticket = await put({ folder: name });
    await Promise.all(Array.from({ length: PARALLEL_FILES }, async (_, lane) => {
      for (let at = lane; at < members.length; at += PARALLEL_FILES) {
        await put({ ticket, path: members[at][0] }, members[at][1], count);
      }
    }));
    this.ticket.value = ticket;
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {(message: string) => void} refuse
 * @returns {() => Promise<void>} Sends what the server does not have yet.
 */
export function takeUploads(form, refuse) {
  const zone = form.querySelector(".drop");
  const [pkg, paper] = [...form.querySelectorAll(".slot")].map((element) => new Slot(element));
  // On the whole page, or a near miss would make the browser open the file.
  addEventListener("dragover", (event) => {
    event.preventDefault();
    zone.classList.add("over");
  });
  addEventListener("dragleave", () => zone.classList.remove("over"));
  addEventListener("drop", async (event) => {
    zone.classList.remove("over");
    const dropped = [...event.dataTransfer.items].filter(({ kind }) => kind === "file");
    if (dropped.length === 0) return;
    event.preventDefault();
    try {
      const items = await Promise.all(dropped.map(droppedItem));
      const found = paper.list.children.length > 0 && items.length > 1 ? undefined : paperAmong(items);
      paper.add(found ? [found] : []);
      pkg.add(items.filter((item) => item !== found));
    } catch (error) {
      refuse(`What you dropped could not be read: ${error.message} Pack it into a zip archive, and drop that.`);
    }
  });
  const status = document.getElementById("uploading");
  const limit = { bytes: Number(form.dataset.limit), refusal: form.dataset.overLimit };
  return async () => {
    try {
      for (const slot of [pkg, paper]) await slot.send(limit, (text) => status.textContent = text);
    } finally {
      status.textContent = "";
    }
  };
}

/** Among loose files, a document is the paper only by its name. */
function paperAmong(items) {
  const documents = items.filter(({ name, file }) => file && PAPER.test(name));
  const named = documents.filter(({ name }) => /paper|manuscript|article|preprint/i.test(name));
  const loose = items.filter(({ name, file }) => file && !ARCHIVE.test(name));
  return named.length === 1 ? named[0] : loose.length === 1 ? documents[0] : undefined;
}

const fileItem = (file) => ({ name: file.name, file });

/** @param {File[]} files */
function chosenFolder(files) {
  const members = files.map((file) => [file.webkitRelativePath.replace(/^.*?\//, ""), file]);
  const name = files[0]?.webkitRelativePath.split("/")[0];
  return name ? [{ name, members: members.filter(([path]) => !HISTORY.test(path)) }] : [];
}

/** @param {DataTransferItem} item It can be read only until the event ends. */
async function droppedItem(item) {
  const entry = item.webkitGetAsEntry();
  return entry?.isDirectory ? { name: entry.name, members: await membersOf(entry, "") } : fileItem(item.getAsFile());
}

async function membersOf(folder, prefix) {
  const [reader, members] = [folder.createReader(), []];
  for (let entries; !HISTORY.test(prefix) && (entries = await new Promise(reader.readEntries.bind(reader)))[0];) {
    for (const entry of entries) {
      const path = prefix + entry.name;
      members.push(
        entry.isFile ? [[path, await new Promise(entry.file.bind(entry))]] : await membersOf(entry, `${path}/`),
      );
    }
  }
  return members.length > 0 || !prefix ? members.flat() : [[prefix]];
}

/** @returns {Promise<string>} The upload's ticket. */
function put(query, file, count) {
  return new Promise((resolve, reject) => {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "json" });
    let counted = 0;
    request.upload.onprogress = ({ loaded }) => {
      count?.(loaded - counted);
      counted = loaded;
    };
    request.onloadend = () => {
      if (request.status === 200) return resolve(request.response.ticket);
      const unsent = `${file?.name ?? "The folder"} could not be sent. If it has changed, choose it again.`;
      reject(new Error(request.response?.error ?? unsent));
    };
    request.open("PUT", `/uploads?${new URLSearchParams(query)}`);
    request.send(file);
  });
}
