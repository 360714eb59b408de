// A disagreement, with each annotator's reading side by side.
import { button, el } from "./dom.js";
import { Review } from "./review.js";
import { drawSentence, formsOf, sameWords } from "./sentence.js";

export class Adjudicator extends Review {
  call = "issues";
  kind = "adjudicate";
  nothingLeft = () => "No disagreement is left.";

  // Every disputed span is settled: accepted if it is among `mwes`, else rejected.
  settle(mwes, what) {
    if (!this.card) return;
    const kept = mwes.map(([words, category]) => ({ verdict: "accept", words, category }));
    if (kept.some((mwe, at) => kept.slice(0, at).some((other) => sameWords(other.words, mwe.words) && other.category !== mwe.category))) {
      return this.say("The same words cannot take two categories. Choose one reading.");
    }
    const spans = this.card.spans ?? [this.card.words];
    const dropped = spans.filter((words) => !kept.some((mwe) => sameWords(mwe.words, words)));
    const changes = [...dropped.map((words) => ({ verdict: "reject", words })), ...kept];
    this.commit(changes.map((change) => ({ ...this.place(), ...change })), `Settled: ${what}.`);
  }

  choices() {
    const sides = this.card?.sides ?? [];
    const take = (side) => () => side && this.settle(side.mwes, `as ${side.names.join(", ")}`);
    const edit = () => this.card && this.selection.words.length && this.settle([[this.selection.words, this.chosen]], "as edited");
    return [
      [["A"], "Reading A", take(sides[0])],
      [["B"], "Reading B", take(sides[1])],
      [["M"], "Both", () => sides.length && this.settle(sides.flatMap((side) => side.mwes), "both")],
      [["R"], "Neither", () => this.settle([], "no MWE")],
      [["E"], "As marked below", edit],
    ];
  }

  shortcuts() {
    return [...this.choices(), ...this.editingShortcuts()];
  }

  drawHeading() {
    const { sentence, sides = [] } = this.card;
    return el("div", { class: "columns sides" }, sides.map(({ names, mwes }, at) => el("section", null,
      el("h3", null, `${String.fromCharCode(65 + at)}: `, el("bdi", null, names.join(", "))),
      el("p", null, mwes.length ? mwes.map(([words, category]) => [el("bdi", null, formsOf(sentence, words)), el("span", { class: "label" }, category), " "]) : "No MWE here"),
      drawSentence(sentence, { words: mwes.flatMap(([words]) => words).sort((a, b) => a - b) }, "example"))));
  }

  drawActions() {
    return this.choices().map(([[key], label, action]) => button(label, key, action));
  }

  drawDetails() {}
}
