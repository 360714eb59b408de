// The review card. It holds cards ahead, so that a key press never waits for the server.
import { button, el, fill, percent, plural, randomId } from "./dom.js";
import { drawEvidence, drawProfile } from "./evidence.js";
import { Selection, accepting, drawNotes, drawSentence, formsOf, isMwe, sameWords, withChanges } from "./sentence.js";
import { drawTree } from "./tree.js";
import { View, spanKey } from "./view.js";

const tab = (sessionStorage["varide.tab"] ??= randomId());
const skips = new Map();
const STANDING = {
  passed: "The sentence was read, and these words were not annotated",
  annotated: "Annotated in the file",
  accepted: "Accepted earlier",
  rejected: "Rejected earlier",
  unsure: "Marked unsure earlier",
  conflict: "Annotators disagree",
};

export class Review extends View {
  call = "cards";
  kind = "decide";
  card = null;
  ahead = [];
  done = new Set(); // decided here; the filters may still match them
  decidedCards = new Map();
  profiles = new Map();
  panels = new Set();

  // Skips outlive a visit to another page, so that Back returns to the card that was left.
  start() {
    const queue = JSON.stringify([this.outbox.identity, this.kind, this.options]);
    if (!skips.has(queue)) skips.set(queue, []);
    this.skipped = skips.get(queue);
    super.start();
  }

  request() {
    const holding = [this.card, ...this.ahead.slice(0, 8)].filter(Boolean).map((card) => card.key);
    const justDecided = [...this.done].slice(-30); // a colleague's queue may not know of these yet
    const passed = [...this.done, ...this.skipped.map((card) => card.key)];
    return { ...this.options, kind: this.kind, tab, holding, justDecided, passed, explained: [...this.profiles.keys()] };
  }

  receive({ cards, left }, request, isNewModel) {
    const known = isNewModel ? new Map() : this.profiles;
    for (const card of cards) card.profile ??= known.get(card.key);
    this.profiles = new Map(cards.filter((card) => card.profile).map((card) => [card.key, card.profile]));
    const hidden = new Set([...this.request().passed, ...this.unseenChanges().filter((change) => !change.note).map(spanKey)]);
    const fresh = cards.filter((card) => !hidden.has(card.key));
    this.ahead = fresh.filter((card) => card.key !== this.card?.key);
    this.left = left - (cards.length - fresh.length);
    if (!this.card && !this.fetching) this.advance();
    else this.counter?.replaceChildren(this.countText());
    if (this.card && !request.holding.length) this.refresh(); // the first answer is a short one
  }

  show(card) {
    if (this.card && card) this.ahead.unshift(this.card);
    this.ahead = this.ahead.filter((other) => other.key !== card?.key);
    this.card = card;
    const { words, category } = card ? this.proposal(card) : {};
    this.selection = new Selection(words);
    this.chosen = category;
    this.note = null;
    this.draw();
    if (card) this.announcer.textContent += ` Next: ${formsOf(card.sentence, card.words)}, ${card.category}, ${percent(card.confidence)}.`;
  }

  proposal(card) {
    return card;
  }

  advance() {
    this.card = null;
    this.show(this.ahead.shift() ?? null);
  }

  place() {
    return { file: this.card.sentence.file, sentence: this.card.sentence.sentence };
  }

  decide(verdict) {
    const { card, selection } = this;
    if (!card) return;
    if (verdict === "accept" && !selection.words.length) return this.say("Choose at least one word.");
    if (verdict === "accept" && !this.chosen) return this.say("Choose a category first, with its key.");
    const changes = verdict === "accept"
      ? accepting(this.place(), card, selection.words, this.chosen)
      : [{ ...this.place(), verdict, words: card.words, category: verdict === "unsure" ? this.chosen : "", confidence: card.confidence }];
    this.commit(changes, this.describe(verdict, formsOf(card.sentence, changes.at(-1).words)));
  }

  commit(changes, message) {
    this.decidedCards.set(this.record({ kind: this.kind, changes }, message).uid, this.card);
    for (const key of [this.card.key, ...changes.map(spanKey)]) this.done.add(key);
    this.ahead = this.ahead.filter((card) => !this.done.has(card.key));
    this.left--;
    this.advance();
  }

  record(fields, message) {
    this.justSkipped = 0;
    // The card keeps its own copy of the sentence, which no later answer replaces.
    const notes = fields.changes?.filter((change) => change.note) ?? [];
    if (this.card) this.card.sentence = withChanges(this.card.sentence, notes, this.outbox.identity.annotator);
    return super.record(fields, message);
  }

  skip() {
    if (!this.card) return;
    this.skipped.push(this.card);
    this.justSkipped = (this.justSkipped ?? 0) + 1;
    this.say("Skipped.");
    this.left--;
    this.advance();
    this.refresh();
  }

  travel(kind) {
    if (kind !== "undo" || !this.justSkipped) return super.travel(kind);
    this.justSkipped--;
    this.say("Back to the skipped card.");
    this.show(this.skipped.pop());
  }

  async travelled(kind, { uid, first }) {
    if (!first.words?.length || first.verdict === "note") return;
    const key = this.decidedCards.get(uid)?.key ?? spanKey(first);
    if (kind === "redo") {
      this.done.add(key);
      this.ahead = this.ahead.filter((card) => card.key !== key);
      return this.card?.key === key && this.advance();
    }
    this.done.delete(key);
    if (this.decidedCards.has(uid)) return this.show(this.decidedCards.get(uid));
    // Decided before this page was opened: no card takes a key until that one is back.
    if (this.card) this.ahead.unshift(this.card);
    this.fetching = uid;
    this.show(null);
    await this.outbox.emptied();
    const { cards } = await this.ask("card", { ...this.options, kind: this.kind, key }).catch(() => ({ cards: [] }));
    if (this.fetching !== uid) return;
    this.fetching = null;
    if (cards[0]) this.show(cards[0]);
    else if (!this.card) this.advance();
  }

  edit(change) {
    if (!this.card) return;
    this.announcer.textContent = change() ?? formsOf(this.card.sentence, this.selection.words);
    this.draw();
  }

  chooseCategory(name) {
    this.edit(() => (this.chosen = name));
  }

  toggle(panel) {
    this.panels.delete(panel) || this.panels.add(panel);
    this.draw();
  }

  writeNote() {
    if (!this.card) return;
    this.note ??= this.noteField({ ...this.place(), words: this.selection.words });
    this.draw();
    this.note.focus();
  }

  editingShortcuts() {
    return [
      [["S"], "Skip for now", () => this.skip()],
      [["ArrowLeft", "ArrowRight"], "Move over the words", (key) => this.edit(() => this.selection.move(this.card.sentence, key))],
      [["Space"], "Add or drop the word (or click it)", () => this.edit(() => this.selection.toggle())],
      [["Escape"], "Back to the proposed words", () => this.edit(() => void (this.selection = new Selection(this.proposal(this.card).words)))],
      [["C"], "Write a note", () => this.writeNote()],
      [["X"], "Sentences before and after", () => this.toggle("context")],
      [["T"], "Dependency tree", () => this.toggle("tree")],
    ];
  }

  shortcuts() {
    return [
      [["A"], "Accept, with the words and category shown", () => this.decide("accept")],
      [["R"], "Reject: literal, or no expression", () => this.decide("reject")],
      [["U"], "Unsure: come back to it later", () => this.decide("unsure")],
      ...this.editingShortcuts(),
      [["E"], "Every ABS and REL feature", () => this.toggle("profile")],
    ];
  }

  countText() {
    return `${Math.max(this.left, 1).toLocaleString("en")} to review`;
  }

  drawContext(side) {
    const { card } = this;
    if (!this.panels.has("context")) return null;
    card.asking ??= this.ask("context", this.place()).then(
      (context) => ((card.context = context), this.card === card && this.draw()),
      () => (card.asking = null));
    return card.context?.[side].map((sentence) => drawSentence(sentence, {}, "faint"));
  }

  nothingLeft() {
    if (this.options.filters.search && !this.done.size) return "No match. Write ... between words that may stand apart, as in keep ... eye; or loosen Show and the filters.";
    return ["Nothing is left in this queue. Choose another under Show, loosen the filters, or ", this.link("read the text", "read", {}), " to mark expressions that nothing proposed."];
  }

  drawEmpty() {
    const { skipped } = this;
    if (this.fetching || this.problem || this.outbox.problem) return "Waiting for the server…";
    if (this.left > 0) return this.refreshing || this.unseen.length ? "Loading…" : "The remaining cards are with your colleagues.";
    if (this.state.training && this.kind === "decide") return "Looking for candidates…";
    const again = () => ((skipped.length = 0), (this.justSkipped = 0), this.refresh());
    return [
      el("p", null, this.nothingLeft()),
      skipped.length > 0 && button(`Return to ${plural(skipped.length, "skipped card")}`, "", again),
    ];
  }

  drawHeading() {
    const { card } = this;
    const { reminder, link } = this.category(this.chosen);
    const isEdited = !sameWords(card.words, this.selection.words);
    const score = (name, label, value, title) => el("div", { class: "score", title }, el("b", { "data-score": name, "data-value": value }, percent(value)), label);
    return el("header", null,
      el("div", { class: "grow" },
        el("h3", null, el("bdi", null, isEdited ? formsOf(card.sentence, this.selection.words) : card.expression), " ",
          el("span", { class: "label" }, this.chosen || "no category yet"),
          isEdited ? el("span", { class: "flag" }, "edited") : !card.uses && !isMwe(card) && el("span", { class: "flag" }, "new expression")),
        el("p", { class: "faint" }, reminder || "\u00a0", " ", link && el("a", { href: link, target: "_blank", rel: "noreferrer" }, "Guidelines"))),
      score("confidence", "Confidence", card.confidence, "Of the candidates with this confidence, about this share are MWEs."),
      card.crf != null && score("crf", "CRF", card.crf, "The CRF's marginal probability that exactly these words are an MWE."),
      score("nb", "Naive Bayes", card.profile?.nb, "The raw posterior from the ABS/REL profile. It tends to extremes."));
  }

  drawActions() {
    return [
      button("Accept", "A", () => this.decide("accept"), { class: "accept" }),
      button("Reject", "R", () => this.decide("reject"), { class: "reject" }),
      button("Unsure", "U", () => this.decide("unsure")),
    ];
  }

  drawDetails() {
    return [this.panels.has("profile") && drawProfile(this.card.profile), drawEvidence(this.card)];
  }

  draw() {
    const { card, selection } = this;
    if (!card) return fill(this.body, el("div", { class: "card empty", role: "status" }, this.drawEmpty()));
    const sentence = withChanges(card.sentence, this.unseenChanges(), this.outbox.identity.annotator);
    const marks = sentence.marks.filter((mark) => isMwe(mark) && !sameWords(mark.words, card.words));
    const onWord = (word) => this.edit(() => selection.toggle(word));
    const panel = (label, key, name) => button(label, key, () => this.toggle(name), { class: "quiet", "aria-pressed": String(this.panels.has(name)) });
    const writing = this.note && document.activeElement === this.note;
    this.counter = el("span", null, this.countText());
    // The buttons stand above the sentence, so that they stay under the mouse from card to card.
    fill(this.body, el("article", { class: "card", "data-key": card.key, "aria-label": "Candidate", style: `--colour:${this.category(this.chosen).colour}` },
      this.drawHeading(),
      el("div", { class: "actions" },
        this.drawActions(),
        button("Skip", "S", () => this.skip()),
        el("span", { class: "grow" }),
        button("Note", "C", () => this.writeNote(), { class: "quiet" }),
        panel("Context", "X", "context"), panel("Tree", "T", "tree"), this.kind !== "adjudicate" && panel("Full profile", "E", "profile")),
      this.categoryBar(this.chosen),
      this.drawContext("before"),
      drawSentence(sentence, { ...selection, marks, onWord, colourOf: (name) => this.category(name).colour }, "main"),
      this.drawContext("after"),
      marks.length > 0 && el("p", { class: "faint" }, "Also here: ", marks.map((mark, at) => [`${at + 1} `, el("bdi", null, formsOf(sentence, mark.words)), ` (${mark.category}) `])),
      drawNotes(sentence), this.note,
      el("p", { class: "faint facts" },
        this.counter,
        STANDING[card.status] && el("span", null, STANDING[card.status]),
        this.link([el("bdi", null, sentence.fileName), `, sentence ${sentence.sentence}`], "read", this.place()),
        this.link("All uses", "expressions", { expression: card.expression }),
        card.profile?.nearest.accepted && this.link("More like this", "review", { like: card.key })),
      this.panels.has("tree") && drawTree(sentence, selection.words),
      this.drawDetails()));
    if (writing) this.note.focus();
  }

  drawStatus() {
    super.drawStatus();
    if (!this.card && this.state.version) this.draw();
  }
}
