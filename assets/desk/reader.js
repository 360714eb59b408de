// Reading a text through, a page of sentences at a time.
import { button, el, fill, percent, plural } from "./dom.js";
import { Selection, accepting, drawNotes, drawSentence, formsOf, isMwe, sameWords, textField, withChanges } from "./sentence.js";
import { View } from "./view.js";

const READ_MEANS = "Marking as read says that there is no other MWE here: open suggestions then count as literal and leave the queue.";

function placeInAddress() {
  const params = new URLSearchParams(location.search);
  return params.has("sentence") ? { file: Number(params.get("file")), sentence: Number(params.get("sentence")) } : {};
}

export class Reader extends View {
  call = "page";
  place = placeInAddress();
  selection = new Selection();
  mark = null; // the annotation or suggestion being worked on
  tools = el("div", { class: "tools" });
  list = el("div", { class: "page" });
  rows = new Map();

  start() {
    super.start();
    this.onBack = () => placeInAddress().file && this.go(placeInAddress(), false);
    addEventListener("popstate", this.onBack);
    this.finder = textField("Go to a sentence id", (id) => id && this.find(id));
    this.tools.append(...this.body.children); // “Loading…”, until the first page takes its place
    this.body.append(this.tools, this.list);
  }

  close() {
    super.close();
    removeEventListener("popstate", this.onBack);
  }

  request() {
    return { place: this.place };
  }

  receive(page, request) {
    const isTurned = !this.isOnPage();
    if (isTurned && request.place !== this.place) return;
    if (!isTurned && request.place !== this.place && !page.sentences.some((s) => this.isHere(s))) return;
    this.page = page;
    if (isTurned) this.place = page.place;
    if (isTurned && !placeInAddress().file) this.writeAddress("replaceState");
    this.draw(isTurned);
  }

  isHere({ file, sentence }) {
    return file === this.place.file && sentence === this.place.sentence;
  }

  isOnPage() {
    return Boolean(this.page?.sentences.some((sentence) => this.isHere(sentence)));
  }

  sentences() {
    const changes = this.unseenChanges();
    return this.page.sentences.map((sentence) => withChanges(sentence, changes, this.outbox.identity.annotator));
  }

  // Nothing while a page is on its way, so that no key lands on the wrong sentence.
  current() {
    return this.isOnPage() ? this.sentences().find((sentence) => this.isHere(sentence)) : null;
  }

  writeAddress(how) {
    const params = new URLSearchParams(location.search);
    for (const [name, value] of Object.entries(this.place)) params.set(name, value);
    history[how](history.state, "", `?${params}`);
  }

  go({ file, sentence }, isNew = true) {
    if (this.isHere({ file, sentence })) return;
    this.place = { file, sentence };
    this.clear();
    if (isNew) this.writeAddress(this.isOnPage() ? "replaceState" : "pushState");
    if (this.isOnPage()) this.draw(true);
    clearTimeout(this.saveTimer);
    this.saveTimer = setTimeout(() => this.refresh(), this.isOnPage() ? 300 : 0);
  }

  step(by) {
    if (!this.page) return;
    this.go({ file: this.place.file, sentence: Math.min(Math.max(this.place.sentence + by, 1), this.page.count) });
    this.announcer.textContent = this.current()?.forms.join(" ") ?? "";
  }

  turn(pages) {
    if (!this.page) return;
    const { pageSize, count } = this.page;
    const sentence = (Math.floor((this.place.sentence - 1) / pageSize) + pages) * pageSize + 1;
    if (sentence >= 1 && sentence <= count) this.go({ file: this.place.file, sentence });
  }

  find(id) {
    this.ask("find_sentence", { id, file: this.place.file }).then((place) => this.go(place), (error) => this.say(error.message));
  }

  clear() {
    this.selection = new Selection();
    this.mark = this.note = null;
  }

  act(action) {
    const sentence = this.current();
    if (!sentence) return;
    action(sentence);
    this.draw();
  }

  select(mark) {
    this.mark = mark;
    this.selection = new Selection(mark?.words);
  }

  nextMark(sentence) {
    const at = sentence.marks.findIndex((mark) => sameWords(mark.words, this.mark?.words));
    const later = this.sentences().find((other) => other.sentence > sentence.sentence && other.marks.length);
    if (!sentence.marks[at + 1] && later) this.go(later);
    this.select(sentence.marks[at + 1] ?? later?.marks[0]);
    if (this.mark) this.announcer.textContent = `${formsOf(this.current(), this.mark.words)}, ${this.mark.category}, ${this.mark.status}`;
  }

  // The selected mark; with nothing selected, the sentence's first open suggestion.
  target(sentence) {
    const { words } = this.selection;
    return this.mark ?? sentence.marks.find((mark) => (words.length ? sameWords(mark.words, words) : !isMwe(mark)));
  }

  decide(sentence, verdict, category) {
    const mark = this.target(sentence);
    const words = this.selection.words.length ? this.selection.words : mark?.words;
    category ??= mark?.category;
    if (!words || (verdict === "reject" && !mark)) return this.say("Select some words, or an MWE, first.");
    if (verdict === "accept" && !category) return this.say("Press a category's key to annotate these words.");
    const changes = verdict === "accept"
      ? accepting(this.place, mark, words, category)
      : [{ ...this.place, verdict, words: mark?.words ?? words, category: verdict === "unsure" ? category : "", confidence: mark?.confidence }];
    this.record({ changes }, this.describe(verdict, formsOf(sentence, changes.at(-1).words)));
    const { cursor } = this.selection;
    this.clear();
    this.selection.cursor = cursor;
  }

  chooseCategory(name) {
    this.act((sentence) => (this.mark || this.selection.words.length ? this.decide(sentence, "accept", name) : this.say("Select some words first.")));
  }

  markRead(sentences, verdict = "read") {
    const changed = sentences.filter((sentence) => sentence.read !== (verdict === "read"));
    if (!changed.length) return;
    const open = changed.flatMap((sentence) => sentence.marks).filter((mark) => mark.status === "open").length;
    const effect = open && verdict === "read" ? ` ${plural(open, "open suggestion")} there will count as literal.` : "";
    const changes = changed.map(({ file, sentence }) => ({ file, sentence, verdict }));
    this.record({ changes }, `Marked ${plural(changed.length, "sentence")} as ${verdict}.${effect}`);
  }

  finishSentence() {
    this.act((sentence) => (this.markRead([sentence]), this.step(1)));
  }

  finishPage() {
    this.act(() => (this.markRead(this.sentences()), this.turn(1)));
  }

  writeNote() {
    this.act(() => (this.note = this.noteField({ ...this.place, words: this.selection.words })));
    this.note?.focus();
  }

  travelled(kind, { first }) {
    this.clear();
    this.go(first);
    if (this.page) this.draw();
  }

  shortcuts() {
    const decide = (verdict) => () => this.act((sentence) => this.decide(sentence, verdict));
    const move = (key) => this.act((sentence) => (this.announcer.textContent = this.selection.move(sentence, key)));
    return [
      [["ArrowUp", "ArrowDown"], "Previous or next sentence", (key) => this.step(key === "ArrowUp" ? -1 : 1)],
      [["ArrowLeft", "ArrowRight"], "Move over the words", move],
      [["Space"], "Select the word (or click it); then press a category's key", () => this.act(() => this.selection.toggle())],
      [["N"], "Next MWE or suggestion, to change its words or category", () => this.act((sentence) => this.nextMark(sentence))],
      [["A"], "Accept the suggestion, or the changed words", decide("accept")],
      [["R", "Delete", "Backspace"], "Reject the suggestion, or delete the selected MWE", decide("reject")],
      [["U"], "Unsure", decide("unsure")],
      [["M"], "Mark the sentence as read, and go on", () => this.finishSentence()],
      [["Shift+M"], "Mark the page as read, and go on", () => this.finishPage()],
      [["PageUp", "PageDown"], "Previous or next page", (key) => this.turn(key === "PageUp" ? -1 : 1)],
      [["C"], "Write a note on the sentence or the selected words", () => this.writeNote()],
      [["Escape"], "Select nothing", () => this.act(() => this.clear())],
    ];
  }

  drawMark(sentence, mark, at) {
    const forms = formsOf(sentence, mark.words);
    const on = (action) => () => (this.go(sentence), this.act((now) => (this.select(mark), action?.(now))));
    const kind = isMwe(mark) ? "" : mark.status === "open" ? ` suggested, ${percent(mark.confidence)}` : ` ${mark.status}`;
    const small = (label, name, verdict) => button(label, "", on((now) => this.decide(now, verdict)), { "aria-label": `${name} ${forms}`, title: name, "data-focus": null });
    return el("span", { class: `chip ${isMwe(mark) ? "mwe" : "suggested"}`, style: `--colour:${this.category(mark.category).colour}` },
      button([el("small", null, at + 1), el("bdi", null, forms), el("b", null, mark.category), kind], "", on(),
        { "aria-pressed": String(this.isHere(sentence) && sameWords(mark.words, this.mark?.words)), title: "Change its words or category", "data-focus": `${mark.words}` }),
      !isMwe(mark) && small("✓", "Accept", "accept"),
      small("✕", isMwe(mark) ? "Delete" : "Reject", "reject"));
  }

  drawRow(sentence) {
    const here = this.isHere(sentence);
    const onWord = (word) => (this.go(sentence), this.act(() => this.selection.toggle(word)));
    const toggleRead = () => (this.markRead([sentence], sentence.read ? "unread" : "read"), this.draw());
    return [
      el("div", { class: "margin" },
        el("span", { title: sentence.id }, sentence.sentence),
        button(sentence.read ? "✓ read" : "unread", "", toggleRead, { class: "quiet", title: READ_MEANS, "aria-label": `Sentence ${sentence.sentence} is read`, "aria-pressed": String(sentence.read), "data-focus": "read" })),
      el("div", { class: "grow" },
        drawSentence(sentence, { ...(here && this.selection), marks: sentence.marks, onWord, colourOf: (name) => this.category(name).colour }),
        el("div", { class: "chips", dir: sentence.rtl ? "rtl" : "ltr" }, sentence.marks.map((mark, at) => this.drawMark(sentence, mark, at))),
        drawNotes(sentence), here && this.note),
    ];
  }

  drawTools() {
    const { files, count, read, sentences, place } = this.page;
    const signature = JSON.stringify([files, read, place.file, sentences[0].sentence, this.state.categories]);
    if (signature === this.toolsShown) return;
    this.toolsShown = signature;
    const open = (event) => (event.target.blur(), this.go({ file: Number(event.target.value), sentence: 1 }));
    const searching = document.activeElement === this.finder;
    fill(this.tools,
      el("div", { class: "actions" },
        el("select", { "aria-label": "File", onchange: open }, files.map(([id, name]) => el("option", { value: id, selected: id === place.file }, name))),
        button("‹", "", () => this.turn(-1), { "aria-label": "Previous page" }),
        el("span", null, `${sentences[0].sentence}–${sentences.at(-1).sentence} of ${count.toLocaleString("en")}`),
        button("›", "", () => this.turn(1), { "aria-label": "Next page" }),
        el("span", { class: "faint grow" }, `${read.toLocaleString("en")} read`),
        this.finder,
        button("Note", "C", () => this.writeNote()),
        button("Mark page as read", "⇧M", () => this.finishPage(), { title: READ_MEANS })),
      this.categoryBar(),
      el("p", { class: "faint" }, `Click words, then a category. Dashed words are suggestions. ${READ_MEANS}`));
    if (searching) this.finder.focus();
  }

  // Only the sentences that changed are redrawn, so a click or a half-typed note is never lost.
  draw(scroll = false) {
    this.drawTools();
    const rows = new Map();
    for (const sentence of this.sentences()) {
      const key = `${sentence.file}:${sentence.sentence}`;
      const here = this.isHere(sentence);
      const row = this.rows.get(key) ?? el("section", { "data-sentence": sentence.sentence, "aria-label": `Sentence ${sentence.sentence}` });
      const signature = JSON.stringify([sentence.marks, sentence.read, sentence.notes, here && [this.selection, this.mark, !this.note]]);
      const writing = this.note && row.contains(this.note) && document.activeElement === this.note;
      if (row.signature !== signature && !writing) fill(Object.assign(row, { signature }), this.drawRow(sentence));
      row.className = here ? "row here" : "row";
      rows.set(key, row);
    }
    if (String([...rows.keys()]) !== String([...this.rows.keys()])) fill(this.list, [...rows.values()]);
    this.rows = rows;
    if (scroll) this.list.querySelector(".here")?.scrollIntoView({ block: "nearest" });
  }
}
