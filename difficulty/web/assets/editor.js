// What each control does.

import { runAudit, settingsChanged } from "./book.js";
import { choose, chosen, dragged, loadExample } from "./files.js";
import { accept, typed } from "./original.js";
import { element, job, notify } from "./parts.js";
import { download, edited } from "./result.js";

const on = (id, type, act) => element(id).addEventListener(type, act);
const text = element("text");

function showJob() {
  for (const part of document.querySelectorAll("[data-jobs]")) {
    part.hidden = !part.dataset.jobs.split(" ").includes(job());
  }
  element("result").replaceChildren();
  element("actions").hidden = true;
  notify("");
  edited();
}

on("jobs", "change", showJob);
on("text", "input", () => typed(text.value));
for (const id of ["text", "test"]) on(id, "input", () => notify(""));
for (const id of ["text", "test", "taught", "level"]) on(id, "input", edited);
for (const id of ["target", "known", "glossary"]) {
  on(id, "input", () => job() === "book" || edited());
  for (const type of ["input", "loaded"]) on(id, type, settingsChanged);
}
on("compare", "click", () => {
  accept(text.value);
  text.focus(); // the button may go
  edited();
});
on("choose", "click", () => choose());
for (const id of ["glossary", "taught"]) on(`choose-${id}`, "click", () => choose(element(id)));
on("file", "change", chosen);
on("example", "click", loadExample);
on("again", "click", () => runAudit().then(edited));
on("download", "click", download);
on("print", "click", () => print());
for (const type of ["dragover", "dragleave", "drop"]) document.addEventListener(type, dragged);

// Someone may have been quicker than this script.
typed(text.value);
showJob();
