// Auditing a book. That can take a minute, so it runs when asked, and not on each edit.

import { element, settings, write } from "./parts.js";
import { upload } from "./server.js";

export const audit = { files: [], answer: {} };
let runs = 0;

export async function runAudit(files = audit.files) {
  const turn = ++runs;
  const name = files.length > 1 ? `${files.length} files` : files[0].name;
  audit.files = files;
  write("chapters", `Auditing ${name}… A whole textbook takes about a minute.`);
  const listed = files.map(({ name, size }) => ({ name, size }));
  const head = `${JSON.stringify({ files: listed, ...settings() })}\n`;
  const answer = await upload("page/audit", [head, ...files]).catch((error) => ({
    problem: error.message.startsWith(name) ? error.message : `${name}: ${error.message}`,
  }));
  if (turn !== runs) return;
  audit.answer = answer;
  write("chapters", name);
  element("again").hidden = false;
}

export function settingsChanged() {
  if (audit.answer.html) write("chapters", "Audit again to use the new settings.");
}
