// Why a candidate has its score.
import { el, isolated, percent, plural } from "./dom.js";
import { drawSentence } from "./sentence.js";

const signed = (weight) => `${weight < 0 ? "−" : "+"}${Math.abs(weight).toFixed(1)}`;

function reasons(title, rows) {
  return rows.length > 0 && el("section", null, el("h4", null, title),
    el("ul", { class: "reasons" }, rows.map(([text, weight]) =>
      el("li", null, el("b", { class: weight < 0 ? "against" : "for" }, signed(weight)), el("span", null, text.nodeType ? text : isolated(text))))));
}

const MINOR = 0.25;

// The start, the evidence that matters, and the rest as one line: together they make the total.
function drawSum({ reasons: [start, ...rest], confidence }) {
  const sum = (rows) => rows.reduce((total, [, weight]) => total + weight, 0);
  const minor = rest.filter(([, weight]) => Math.abs(weight) < MINOR);
  const rows = [start, ...rest.filter((row) => !minor.includes(row))];
  if (minor.length) rows.push([el("span", { title: minor.map(([text, weight]) => `${signed(weight)} ${text}`).join("\n") }, plural(minor.length, "lesser reason")), sum(minor)]);
  const section = reasons("Why this confidence", [...rows, [`in all (log-odds), which is ${percent(confidence)}`, sum([start, ...rest])]]);
  section.classList.add("sum");
  return section;
}

const examples = (title, sentences) =>
  sentences?.length > 0 && el("section", null, el("h4", null, title), sentences.map((example) => drawSentence(example, example, "example")));

export function drawEvidence(card) {
  const { profile } = card;
  if (!profile) return el("p", { class: "faint" }, "There is no model yet, so this card has no evidence.");
  const ofProfile = [reasons("ABS/REL profile: for", profile.for), reasons("ABS/REL profile: against", profile.against)];
  const isRanked = card.reasons.length > 0;
  return el("div", { class: "columns" },
    el("div", null,
      isRanked ? drawSum(card) : ofProfile,
      card.sources.length > 0 && el("p", { class: "faint sources" }, `Proposed by: ${card.sources.join("; ")}.`)),
    el("div", null,
      !profile.compared && profile.similar.length > 0 && el("section", { class: "similar" },
        el("h4", null, "Like these annotated expressions"),
        profile.similar.map((name, at) => [at > 0 && ", ", el("bdi", null, el("em", null, name))])),
      examples(`Compared with ${plural(profile.compared, "annotated use")}`, profile.examples),
      examples("Nearest accepted, by meaning", profile.nearest?.accepted),
      examples("Nearest rejected, by meaning", profile.nearest?.rejected),
      isRanked && ofProfile));
}

export function drawProfile(profile) {
  const cells = (tag, row) => el("tr", null, row.map((cell) => el(tag, null, cell)));
  return el("table", { class: "profile" },
    el("caption", null, "ABS: this occurrence. REL: whether an annotated use has the same value. −1: does not apply."),
    cells("th", ["Feature", "ABS", "REL", "Weight"]),
    (profile?.lines ?? []).map(([name, abs, rel, weight]) => cells("td", [name, abs, rel, signed(weight)])));
}
