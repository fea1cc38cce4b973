// The parts of the page that every script uses.

export const element = (id) => document.getElementById(id);
export const job = () => document.querySelector("#jobs :checked").value;
export const editor = () => element(job() === "test" ? "test" : "text");

// Writing the same words again would have a screen reader repeat them.
export function write(id, words) {
  if (element(id).textContent !== words) element(id).textContent = words;
}

export function notify(words, isProblem = false) {
  write("notice", words);
  element("notice").classList.toggle("warning", isProblem);
}

export function settings() {
  const target = element("target").value;
  return {
    known: element("known").value,
    glossary: element("glossary").value,
    target_grade: target ? Number(target) : null,
  };
}
