// Why a candidate has its score.
import { el, plural } from "./dom.js";
import { drawSentence } from "./sentence.js";

const signed = (weight) => `${weight < 0 ? "−" : "+"}${Math.abs(weight).toFixed(1)}`;

function reasons(title, rows) {
  return rows.length > 0 && el("section", null, el("h4", null, title),
    el("ul", { class: "reasons" }, rows.map(([text, weight]) =>
      el("li", null, el("b", { class: weight < 0 ? "against" : "for" }, signed(weight)), el("span", null, text)))));
}

export function drawEvidence(card) {
  const { profile } = card;
  if (!profile) return el("p", { class: "faint" }, "There is no model yet, so this card has no evidence.");
  const more = profile.compared - profile.examples.length;
  return el("div", { class: "columns" },
    el("div", null,
      reasons("Profile: for", profile.for),
      reasons("Profile: against", profile.against)),
    el("section", null,
      el("h4", null, profile.compared ? `Compared with ${plural(profile.compared, "annotated use")}` : "No annotated use to compare with"),
      profile.examples.map((example) => drawSentence(example, example, "example")),
      more > 0 && el("p", { class: "faint" }, `and ${more} more`)));
}

export function drawProfile(profile) {
  const cells = (tag, row) => el("tr", null, row.map((cell) => el(tag, null, cell)));
  return el("table", { class: "profile" },
    el("caption", null, "ABS: this occurrence. REL: whether an annotated use has the same value. −1: does not apply."),
    cells("th", ["Feature", "ABS", "REL", "Weight"]),
    (profile?.lines ?? []).map(([name, abs, rel, weight]) => cells("td", [name, abs, rel, signed(weight)])));
}
