// The version with which edits are compared.
//
// Neither emptying the editor nor pasting over it starts afresh, since that is how a rewrite comes
// in. A text that is being typed is its own original until a good part of it goes.

const TYPO = 25; // characters
const BOLD_TERMS = {{ limits.BOLD_TERMS }};

export const original = { text: "", bold: [] };
let isDraft = true;
let previous = null; // the original that a file has just replaced

export function typed(text) {
  previous = null;
  if (!isDraft) return;
  const growth = text.length - original.text.length;
  if (growth >= 0) {
    isDraft = original.text.length > TYPO || growth <= TYPO;
    original.text = text;
  } else if (growth < -TYPO) {
    isDraft = false;
  }
}

export function opened(text, bold) {
  previous = original.text.trim() && original.text !== text ? { ...original } : null;
  Object.assign(original, { text, bold });
  isDraft = false;
}

export const baseline = (text) => (isDraft || text === original.text ? "" : original.text);

// What the button under the editor would do, if anything.
export function offer(text) {
  if (previous) return "Compare with the previous text";
  return baseline(text) ? "Start afresh from this version" : "";
}

export function accept(text) {
  if (previous) {
    original.text = previous.text;
    original.bold = [...new Set([...previous.bold, ...original.bold])].slice(0, BOLD_TERMS);
  } else {
    Object.assign(original, { text, bold: text.trim() ? original.bold : [] });
    isDraft = !text.trim();
  }
  previous = null;
}
