// Drawing a sentence, and choosing words in it.
import { el } from "./dom.js";

const STATUS_AFTER = { accept: "accepted", unsure: "unsure", reject: "rejected" };
export const isMwe = (mark) => ["annotated", "accepted"].includes(mark.status);
export const sameWords = (one, other) => String(one) === String(other);
export const formsOf = (sentence, words) =>
  words.map((word, at) => (at && word > words[at - 1] + 1 ? "… " : "") + sentence.forms[word - 1]).join(" ");

export function statusAfter(change) {
  return STATUS_AFTER[change.verdict];
}

// The sentence as it will be once the server has these changes.
export function withChanges(sentence, changes, annotator) {
  let { marks, read, notes } = sentence;
  for (const change of changes.filter((c) => c.file === sentence.file && c.sentence === sentence.sentence)) {
    const { verdict, words = [], category, note } = change;
    if (note && !notes.some((old) => old.text === note)) notes = [...notes, { by: annotator, text: note, words }];
    if (["read", "unread"].includes(verdict)) read = verdict === "read";
    if (!statusAfter(change)) continue;
    marks = marks.filter((mark) => !sameWords(mark.words, words));
    if (verdict !== "reject") marks.push({ words, category, status: statusAfter(change) });
  }
  marks = marks.filter((mark) => !read || mark.status !== "open");
  marks.sort((a, b) => a.words[0] - b.words[0] || a.words.at(-1) - b.words.at(-1));
  return { ...sentence, marks, read, notes };
}

// Which words are chosen, and where the keyboard's cursor stands.
export class Selection {
  constructor(words = []) {
    this.words = [...words];
    this.cursor = null;
  }

  toggle(word = this.cursor) {
    if (word == null) return;
    const others = this.words.filter((other) => other !== word);
    this.words = others.length < this.words.length ? others : [...others, word].sort((a, b) => a - b);
    this.cursor = word;
  }

  move(sentence, key) {
    const step = (key === "ArrowRight") === sentence.rtl ? -1 : 1;
    const from = this.cursor ?? this.words[0] ?? 1 - step;
    this.cursor = Math.min(Math.max(from + step, 1), sentence.forms.length);
    return `${sentence.forms[this.cursor - 1]}${this.words.includes(this.cursor) ? ", selected" : ""}`;
  }
}

function drawWord(sentence, word, { words, cursor, marks, colourOf, onWord }) {
  const own = marks.filter((mark) => mark.words.includes(word));
  const lead = own.find(isMwe) ?? own[0];
  const chosen = words.includes(word);
  const inGap = !chosen && word > words[0] && word < words.at(-1);
  const classes = ["word", chosen && "chosen", inGap && "gap", word === cursor && "cursor", lead && (isMwe(lead) ? "mwe" : "suggested")];
  const attributes = {
    class: classes.filter(Boolean).join(" "),
    style: lead && `--colour:${colourOf(lead.category)}`,
    title: sentence.lemmas && `${sentence.lemmas[word - 1]} · ${sentence.tags[word - 1]}`,
    "data-word": word,
    ...(onWord && { role: "button", "aria-pressed": String(chosen), onclick: () => onWord(word) }),
  };
  const numbers = own.map((mark) => `${marks.indexOf(mark) + 1}${isMwe(mark) ? "" : "?"}`).join(",");
  return [el("span", attributes, sentence.forms[word - 1]), numbers && el("sup", null, numbers)];
}

// Words `from` to `to`. A multiword token shows as its words, in brackets.
export function drawWords(sentence, options, from = 1, to = sentence.forms.length) {
  const nodes = [];
  for (let word = from; word <= to; word++) {
    const opening = sentence.tokens.find(([first]) => first === word);
    const closing = sentence.tokens.find(([, last]) => last === word);
    nodes.push(
      opening && el("span", { class: "token", title: opening[2] }, "["),
      drawWord(sentence, word, { words: [], marks: [], ...options }),
      closing && el("span", { class: "token", title: closing[2] }, "]"),
      sentence.spaces[word - 1] && " ");
  }
  return nodes;
}

export const drawSentence = (sentence, options = sentence, className = "") =>
  el("p", { class: `sentence ${className}`, dir: sentence.rtl ? "rtl" : "ltr" }, drawWords(sentence, options));

export const drawNotes = (sentence) =>
  sentence.notes.map(({ by, text, words }) =>
    el("p", { class: "note" }, el("bdi", null, by), words.length > 0 && [", on ", el("bdi", null, formsOf(sentence, words))], ": ", el("bdi", null, text)));

// The changes that accept `words` in place of the proposed span, which then trains as literal.
export function accepting(place, proposed, words, category) {
  const { confidence } = proposed ?? {};
  if (proposed && sameWords(proposed.words, words)) return [{ ...place, verdict: "accept", words, category, confidence }];
  const replaced = proposed ? [{ ...place, verdict: "reject", words: proposed.words, confidence }] : [];
  return [...replaced, { ...place, verdict: "accept", words, category }];
}

export function textField(label, onDone) {
  const onkeydown = (event) => {
    if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    const text = event.key === "Enter" ? event.target.value.trim() : "";
    event.target.value = "";
    event.target.blur();
    onDone(text);
  };
  return el("input", { class: "note-field", dir: "auto", "aria-label": label, placeholder: label, onkeydown });
}
