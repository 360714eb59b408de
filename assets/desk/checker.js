// The consistency check's card: a likely error, with its fix ready.
import { button, el, isolated, percent } from "./dom.js";
import { Review } from "./review.js";
import { drawSentence, formsOf, isMwe } from "./sentence.js";

// The heading, and what accepting and rejecting do. Null where that leaves the corpus as it is.
const KINDS = {
  missed: ["Probably missed", "Annotate it", null],
  doubtful: ["Perhaps not an MWE", null, "Remove it"],
  category: ["Another category elsewhere", "Change the category", "Remove it"],
  span: ["Other words elsewhere", "Use the marked words", "Remove it"],
};

export class Checker extends Review {
  call = "issues";
  kind = "check";
  nothingLeft = () => "No likely error is left. Only read sentences and decisions can be checked.";

  proposal(card) {
    return card.finding ? { words: card.finding.fix, category: card.finding.fix_category } : card;
  }

  // A decision may outdate the findings on its expression, so they wait for the server's word.
  isCurrent(card) {
    const lemmas = ({ expression }) => String(expression.split(" ").sort());
    return !this.unseen.some(({ uid }) => this.decidedCards.has(uid) && lemmas(this.decidedCards.get(uid)) === lemmas(card));
  }

  advance() {
    this.ahead = this.ahead.filter((card) => this.isCurrent(card));
    super.advance();
  }

  keep() {
    if (!this.card) return;
    const { words, category, sentence } = this.card;
    const verdict = isMwe(this.card) ? { verdict: "accept", category } : { verdict: "reject" };
    this.commit([{ ...this.place(), words, ...verdict }], `Kept as it was: \u2068${formsOf(sentence, words)}\u2069.`);
  }

  shortcuts() {
    return [[["B"], "Right as it is: change nothing, and do not ask again", () => this.keep()], ...super.shortcuts()];
  }

  drawHeading() {
    const { finding, sentence, words, category } = this.card;
    if (!finding) return super.drawHeading();
    const now = finding.kind === "missed" ? "Not annotated here" : ["Annotated here: ", el("bdi", null, formsOf(sentence, words)), ` (${category})`];
    return el("header", null,
      el("div", { class: "grow" },
        el("h3", null, `${KINDS[finding.kind][0]}: `, el("bdi", null, formsOf(sentence, this.selection.words)), el("span", { class: "label" }, this.chosen)),
        el("p", { class: "reason" }, now, `; ${isolated(finding.reason)}.`)),
      el("div", { class: "score", title: "Orders the list; it is not a calibrated probability." }, el("b", null, percent(finding.confidence)), "Suspicion"));
  }

  drawActions() {
    if (!this.card.finding) return super.drawActions();
    const [, accept, reject] = KINDS[this.card.finding.kind];
    return [
      button("Right as it is", "B", () => this.keep()),
      accept && button(accept, "A", () => this.decide("accept"), { class: "accept" }),
      reject && button(reject, "R", () => this.decide("reject"), { class: "reject" }),
    ];
  }

  drawDetails() {
    const { others } = this.card;
    if (!others || this.panels.has("profile")) return super.drawDetails();
    const column = (title, uses, withCategory) => el("section", null, el("h4", null, title),
      uses.map((use) => [drawSentence(use, use, "example"), withCategory && el("p", { class: "faint" }, use.category)]),
      !uses.length && el("p", { class: "faint" }, "None."));
    return el("div", { class: "columns" },
      column("Other uses, annotated", others.annotated, this.card.finding.kind === "category"),
      column("Other uses, not annotated", others.literal));
  }
}
