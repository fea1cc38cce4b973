// Putting a file or the example into a field, without losing what was typed there.

import { runAudit } from "./book.js";
import { opened, typed } from "./original.js";
import { editor, element, job, notify } from "./parts.js";
import { edited } from "./result.js";
import { upload } from "./server.js";

const loaded = new Map(); // each field's text from a file, which can be replaced without loss
let loads = 0;
let chosenFor;

function chooseFate(field) {
  if (!field.value.trim() || field.value === loaded.get(field)) return "replace";
  const dialog = element("question");
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}

async function load(field, { text, bold = [] }, origin) {
  const fate = await chooseFate(field);
  if (!fate) {
    notify("");
    return false;
  }
  field.value = fate === "add" ? `${field.value.trimEnd()}\n\n${text}` : text;
  loaded.set(field, fate === "add" ? "" : field.value);
  field.scrollTop = fate === "add" ? field.scrollHeight : 0;
  if (field.id === "text") fate === "add" ? typed(field.value) : opened(field.value, bold);
  notify(origin);
  field.dispatchEvent(new Event("loaded"));
  edited();
  return true;
}

export async function loadExample() {
  const { dataset } = element("example");
  loads += 1;
  const [field, taught] = [editor(), element("taught")];
  const origin = "This example is model-written: an AI wrote it.";
  const isLoaded = await load(field, { text: dataset[field.id] }, origin);
  if (isLoaded && field.id === "test" && !taught.value.trim()) {
    taught.value = dataset.text;
    loaded.set(taught, dataset.text);
  }
}

// With no field named, the files are the text, the test or the book.
async function openFiles([file, ...others], field) {
  if (!file || element("question").open) return;
  if (!field && job() === "book") return runAudit([file, ...others]).then(edited);
  if (others.length) return notify("Drop one file at a time.", true);
  field ??= editor();
  const turn = ++loads;
  notify(`Reading ${file.name}…`);
  try {
    const path = `page/open?${new URLSearchParams({ name: file.name, field: field.id })}`;
    const content = await upload(path, [file]);
    if (turn === loads) await load(field, content, `Text from ${file.name}.`);
  } catch (error) {
    if (turn === loads) notify(`${file.name}: ${error.message}`, true);
  }
}

export function choose(field) {
  const input = element("file");
  chosenFor = field;
  input.accept = input.dataset.formats + (field ? ",.csv,.tsv" : "");
  input.multiple = !field && job() === "book";
  input.click();
}

export function chosen({ target }) {
  openFiles(target.files, chosenFor);
  target.value = ""; // so that the same file can be chosen again
}

export function dragged(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault(); // or the browser would leave the page to show the file
  document.body.classList.toggle("dropping", event.type === "dragover");
  const field = event.target.closest?.("#glossary, #taught");
  if (event.type === "drop") openFiles(event.dataTransfer.files, field);
}
