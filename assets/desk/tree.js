// A sentence's dependency tree, as arcs.
import { el, svg } from "./dom.js";

const LEVEL = 20;

export function drawTree(sentence, chosen) {
  const { forms, tags, heads, relations, rtl } = sentence;
  if (!heads.some(Boolean)) return el("p", { class: "faint" }, "This sentence has no parse.");
  const widths = forms.map((form, at) => Math.max(form.length, tags[at].length, 5) * 8.5 + 14);
  let width = 0;
  const centres = widths.map((own) => (width += own) - own / 2);
  const x = (word) => (rtl ? width - centres[word - 1] : centres[word - 1]);
  const arcs = heads
    .map((head, at) => ({ head, word: at + 1, low: Math.min(head, at + 1), high: Math.max(head, at + 1) }))
    .filter((arc) => arc.head)
    .sort((a, b) => a.high - a.low - (b.high - b.low));
  for (const arc of arcs) {
    const under = arcs.filter((other) => other.level && other.low < arc.high && other.high > arc.low);
    arc.level = 1 + Math.max(0, ...under.map((other) => other.level));
  }
  const base = Math.max(...arcs.map((arc) => arc.level)) * LEVEL + 14;
  const drawArc = ({ head, word, level }) => {
    const [from, to, top] = [x(head) + Math.sign(x(word) - x(head)) * 6, x(word), base - level * LEVEL];
    return svg("g", { class: chosen.includes(head) && chosen.includes(word) ? "chosen" : "arc" },
      svg("path", { d: `M${from} ${base}V${top}H${to}V${base}m-3 -6l3 6l3 -6` }),
      svg("text", { x: (from + to) / 2, y: top - 3, class: "small" }, relations[word - 1]));
  };
  const drawWord = (form, at) =>
    svg("g", { class: chosen.includes(at + 1) ? "chosen" : "" },
      svg("text", { x: x(at + 1), y: base + 16 }, form),
      svg("text", { x: x(at + 1), y: base + 31, class: "small" }, tags[at]));
  return el("div", { class: "tree", dir: rtl ? "rtl" : "ltr" },
    svg("svg", { width, height: base + 38, role: "img", "aria-label": "Dependency tree" }, arcs.map(drawArc), forms.map(drawWord)));
}
