// Keeping the result up to date with the fields.

import { audit } from "./book.js";
import { baseline, offer, original } from "./original.js";
import { editor, element, job, notify, settings, write } from "./parts.js";
import { post } from "./server.js";

const DEBOUNCE_MS = 40;
const ANNOUNCE_MS = 700; // a screen reader should not talk over every keystroke
const FILES = { text: "report", sheet: "word-sheet", test: "test-check", book: "audit" };

const result = element("result");
let edits = 0;
let isAsking = false;
let debounce, announcing;

function question() {
  const text = editor().value;
  const own = {
    text: { original: baseline(text), bold: original.bold },
    sheet: { target_cefr: element("level").value, bold: original.bold },
    test: { taught: element("taught").value },
  };
  return JSON.stringify({ job: job(), text, ...settings(), ...own[job()] });
}

export function edited() {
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
  if (job() === "book") return audit.answer;
  if (!editor().value.trim()) return {};
  try {
    return { html: await (await post("page/result", question())).text() };
  } catch (error) {
    return { problem: error.message };
  }
}

function show({ html = "", problem = "" }) {
  result.innerHTML = html; // escaped by the server's template
  result.setAttribute("aria-busy", "false");
  element("actions").hidden = !html;
  element("welcome").hidden = Boolean(html || problem);
  element("problem").hidden = !problem;
  write("problem", problem);
  write("compare", job() === "text" ? offer(editor().value) : "");
  element("compare").hidden = !element("compare").textContent;
  summarise();
}

// The result may be out of sight, so a loss is also shown under the editor.
function summarise() {
  const words = (selector) => result.querySelector(selector)?.textContent ?? "";
  const headline = words(".headline, .count");
  const loss = words(".since .warning");
  write("glance", loss ? words(".since .change") : headline);
  element("glance").classList.toggle("warning", Boolean(result.querySelector(".since.dropped")));
  const spoken = headline && `${headline}. ${words(".summary")} ${loss}`.trim();
  clearTimeout(announcing);
  announcing = setTimeout(write, ANNOUNCE_MS, "announcement", spoken);
}

export async function download() {
  try {
    const link = document.createElement("a");
    link.download = `difficulty-${FILES[job()]}.html`;
    const report =
      job() === "book" ? audit.answer.report : await (await post("page/report", question())).blob();
    link.href = URL.createObjectURL(new Blob([report], { type: "text/html" }));
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  } catch (error) {
    notify(error.message, true);
  }
}
