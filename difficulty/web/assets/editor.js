const DEBOUNCE_MS = 60;
const ANNOUNCE_MS = 700; // a screen reader should not talk over every keystroke

const element = (id) => document.getElementById(id);
const text = element("text");
const result = element("result");

let edits = 0;
let isAsking = false;
let loaded = ""; // a file's or the example's text, which can be replaced without loss
let loads = 0;
let debounce, announcing;

async function post(path, body, type = "application/json") {
  const request = { method: "POST", body, headers: { "Content-Type": type } };
  const reply = await fetch(path, request).catch(() => {
    throw new Error("The server does not answer. Is “difficulty serve” still running?");
  });
  if (reply.ok) return reply;
  const failure = await reply.json().catch(() => ({}));
  throw new Error(failure.error ?? `The server answered with status ${reply.status}.`);
}

function question() {
  const target = element("target").value;
  return JSON.stringify({
    text: text.value,
    known: element("known").value.split(/[,;\t\n()]/).map((term) => term.trim()).filter(Boolean),
    target_grade: target ? Number(target) : null,
  });
}

// The result

function edited() {
  edits += 1;
  result.setAttribute("aria-busy", "true");
  clearTimeout(debounce);
  debounce = setTimeout(refresh, DEBOUNCE_MS);
}

// One request at a time: aborting one would not stop the server's work on it.
async function refresh() {
  if (isAsking) return;
  isAsking = true;
  let asked, answer;
  do {
    asked = edits;
    answer = await ask();
  } while (asked !== edits);
  clearTimeout(debounce);
  isAsking = false;
  show(answer);
}

async function ask() {
  if (!text.value.trim()) return {};
  try {
    return { html: await (await post("page/result", question())).text() };
  } catch (error) {
    return { problem: error.message };
  }
}

function show({ html = "", problem = "" }) {
  result.innerHTML = html; // escaped by the server's template
  result.setAttribute("aria-busy", "false");
  element("download").hidden = !html;
  element("welcome").hidden = Boolean(html || problem);
  element("problem").hidden = !problem;
  write("problem", problem);
  const headline = result.querySelector(".headline")?.textContent ?? "";
  const summary = result.querySelector(".summary")?.textContent;
  write("glance", headline);
  clearTimeout(announcing);
  announcing = setTimeout(write, ANNOUNCE_MS, "announcement", html && `${headline}. ${summary}`);
}

// Writing the same words again would have a screen reader repeat them.
function write(id, words) {
  if (element(id).textContent !== words) element(id).textContent = words;
}

function notify(words, isProblem = false) {
  write("notice", words);
  element("notice").classList.toggle("warning", isProblem);
}

async function download() {
  try {
    const report = await (await post("page/report", question())).blob();
    const link = document.createElement("a");
    link.href = URL.createObjectURL(report);
    link.download = "difficulty-report.html";
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  } catch (error) {
    notify(error.message, true);
  }
}

// Files and the example

function chooseFate() {
  if (!text.value.trim() || text.value === loaded) return "replace";
  const dialog = element("question");
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true });
  });
}

async function load(content, origin) {
  const fate = await chooseFate();
  if (!fate) return notify("");
  text.value = fate === "add" ? `${text.value.trimEnd()}\n\n${content}` : content;
  loaded = fate === "add" ? "" : text.value;
  text.scrollTop = fate === "add" ? text.scrollHeight : 0;
  notify(origin);
  edited();
}

async function extract(file) {
  const limit = Number(element("file").dataset.limit);
  if (file.size > limit) throw new Error(`It is over ${limit / 1e6} MB. Open a smaller part.`);
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Error("It cannot be opened. If it is a folder, choose a file inside it.");
  });
  const path = `api/extract?${new URLSearchParams({ name: file.name })}`;
  return (await (await post(path, bytes, "application/octet-stream")).json()).text;
}

async function openFiles([file, ...others]) {
  if (!file || element("question").open) return;
  if (others.length) return notify("Drop one file at a time.", true);
  const turn = ++loads;
  notify(`Reading ${file.name}…`);
  try {
    const content = await extract(file);
    if (turn === loads) await load(content, `Text from ${file.name}.`);
  } catch (error) {
    if (turn === loads) notify(`${file.name}: ${error.message}`, true);
  }
}

function dragged(event) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault(); // or the browser would leave the page to show the file
  document.body.classList.toggle("dropping", event.type === "dragover");
  if (event.type === "drop") openFiles(event.dataTransfer.files);
}

for (const id of ["text", "target", "known"]) element(id).addEventListener("input", edited);
for (const type of ["dragover", "dragleave", "drop"]) document.addEventListener(type, dragged);
text.addEventListener("input", () => notify(""));
element("download").addEventListener("click", download);
element("choose").addEventListener("click", () => element("file").click());
element("file").addEventListener("change", ({ target }) => {
  openFiles(target.files);
  target.value = ""; // so that the same file can be chosen again
});
element("example").addEventListener("click", ({ target }) => {
  loads += 1;
  load(target.dataset.text, "This example is model-written: an AI wrote it.");
});
if (text.value) edited(); // typed before this script arrived
