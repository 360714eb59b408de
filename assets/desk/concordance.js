// The uses of one expression, aligned, to be decided on together.
import { button, el, fill, percent, plural } from "./dom.js";
import { drawWords, isMwe, statusAfter } from "./sentence.js";
import { View, spanKey } from "./view.js";

const CONTEXT_WORDS = 9;
const LABELS = { open: "open", passed: "not annotated", annotated: "annotated", accepted: "accepted", rejected: "rejected", unsure: "unsure", conflict: "conflict" };

export class Concordance extends View {
  call = "concordance";
  pageNumber = 0;
  data = null;
  ticked = null; // until the annotator ticks anything, the plain open uses are the selection
  cursor = -1;
  drawn = new Map();

  request() {
    return { ...this.options, page: this.pageNumber, shown: this.data?.rows.map((row) => row.key) ?? [] };
  }

  receive(data, request) {
    if (request.page !== this.pageNumber) return;
    // The chart beside this list is drawn by Python.
    if (this.isChartStale && !this.unseen.length) this.isChartStale = void this.tell("saved", true);
    this.data = data.rows.length ? data : null;
    this.draw();
  }

  rows() {
    const changes = new Map(this.unseenChanges().map((change) => [spanKey(change), change]));
    return (this.data?.rows ?? []).map((row) => {
      const change = changes.get(row.key);
      return change ? { ...row, status: statusAfter(change) ?? row.status, category: change.category || row.category } : row;
    });
  }

  selected() {
    return this.ticked ?? new Set(this.rows().filter((row) => row.status === "open" && row.isPlain).map((row) => row.key));
  }

  tick(keys, on) {
    this.ticked = this.selected();
    for (const key of keys) this.ticked[on ? "add" : "delete"](key);
    this.draw();
  }

  toggle(at) {
    const row = this.rows()[(this.cursor = at)];
    if (row) this.tick([row.key], !this.selected().has(row.key));
  }

  decide(verdict) {
    const selected = this.selected();
    const rows = this.rows().filter((row) => selected.has(row.key));
    if (!rows.length) return this.say("Tick some rows first.");
    const categoryOf = (row) => (verdict === "reject" ? "" : (this.chosen ?? row.category));
    if (verdict === "accept" && !rows.every(categoryOf)) return this.say("Choose a category first, with its key.");
    const changes = rows.map((row) => ({ file: row.file, sentence: row.sentence, words: row.words, confidence: row.confidence, verdict, category: categoryOf(row) }));
    this.record({ changes }, this.describe(verdict, plural(rows.length, "occurrence")));
    this.travelled();
  }

  travelled() {
    this.ticked = null;
    this.isChartStale = true;
    this.draw();
  }

  chooseCategory(name) {
    this.chosen = name === this.chosen ? null : name;
    this.draw();
  }

  turn(by) {
    const wanted = this.pageNumber + by;
    if (!this.data || wanted < 0 || wanted * this.data.pageSize >= this.data.total) return;
    Object.assign(this, { pageNumber: wanted, data: null, ticked: null, cursor: -1 });
    this.refresh();
  }

  move(by) {
    const rows = this.rows();
    this.cursor = Math.min(Math.max(this.cursor + by, 0), rows.length - 1);
    this.announcer.textContent = rows[this.cursor]?.forms.join(" ") ?? "";
    this.draw();
    this.body.querySelector(".here")?.scrollIntoView({ block: "nearest" });
  }

  shortcuts() {
    return [
      [["A"], "Accept the ticked rows", () => this.decide("accept")],
      [["R"], "Reject the ticked rows", () => this.decide("reject")],
      [["U"], "Mark the ticked rows unsure", () => this.decide("unsure")],
      [["ArrowUp", "ArrowDown"], "Move over the rows", (key) => this.move(key === "ArrowUp" ? -1 : 1)],
      [["Space"], "Tick or untick the row (or click it)", () => this.toggle(this.cursor)],
      [["PageUp", "PageDown"], "Previous or next page", (key) => this.turn(key === "PageUp" ? -1 : 1)],
    ];
  }

  drawRow(row, at, checked) {
    const [first, last] = [row.words[0], row.words.at(-1)];
    const part = (name, from, to) => el("div", { class: name }, el("span", null, drawWords(row, { words: row.words }, from, to)));
    const onclick = (event) => event.target.closest("a") || (event.detail && document.activeElement.blur(), this.toggle(at));
    const text = row.forms.join(" ");
    return el("div", { class: `line ${row.status} ${at === this.cursor ? "here" : ""}`, "data-key": row.key, title: text, style: `--colour:${this.category(row.category).colour}`, onclick },
      el("input", { type: "checkbox", checked, "aria-label": text, "data-focus": row.key }),
      el("div", { class: "aligned", dir: row.rtl ? "rtl" : "ltr" },
        part("before", Math.max(first - CONTEXT_WORDS, 1), first - 1),
        part("after", first, Math.min(last + CONTEXT_WORDS, row.forms.length))),
      el("small", null, isMwe(row) ? `✓ ${row.category}` : row.status === "open" ? `open, ${percent(row.confidence)}` : LABELS[row.status]),
      el("small", null, this.link(row.sentence, "read", { file: row.file, sentence: row.sentence })));
  }

  draw() {
    const [rows, selected] = [this.rows(), this.selected()];
    if (!rows.length) return fill(this.body, el("p", null, "No occurrence of this expression was found."));
    const { total, pageSize } = this.data;
    const start = this.pageNumber * pageSize;
    const all = rows.map((row) => row.key);
    const lines = rows.map((row, at) => {
      const signature = JSON.stringify([row.status, row.category, row.confidence, selected.has(row.key), at === this.cursor]);
      const old = this.drawn.get(row.key);
      return [row.key, old?.signature === signature ? old : Object.assign(this.drawRow(row, at, selected.has(row.key)), { signature })];
    });
    this.drawn = new Map(lines);
    this.tools ??= el("div");
    this.lines ??= el("div", { class: "lines" });
    if (!this.lines.isConnected) fill(this.body, this.tools, this.lines);
    fill(this.tools,
      el("h3", null, el("bdi", null, this.options.filters.expression), " ", el("span", { class: "faint" }, plural(total, "occurrence"))),
      el("div", { class: "actions" },
        button(`Accept ${selected.size}`, "A", () => this.decide("accept"), { class: "accept" }),
        button(`Reject ${selected.size}`, "R", () => this.decide("reject"), { class: "reject" }),
        button("Unsure", "U", () => this.decide("unsure")),
        button("Tick all", "", () => this.tick(all, true), { class: "quiet" }),
        button("Tick none", "", () => this.tick(all, false), { class: "quiet" }),
        total > pageSize && [
          el("span", { class: "grow" }),
          button("‹", "", () => this.turn(-1), { "aria-label": "Previous page" }),
          el("span", null, `${start + 1}–${start + rows.length}`),
          button("›", "", () => this.turn(1), { "aria-label": "Next page" }),
        ]),
      this.categoryBar(this.chosen));
    // Rows that did not change stay in place, which keeps a long page quick.
    const focused = this.lines.contains(document.activeElement) && document.activeElement.dataset.focus;
    lines.forEach(([, line], at) => {
      const old = this.lines.children[at];
      if (old !== line) old ? old.replaceWith(line) : this.lines.append(line);
    });
    while (this.lines.children.length > lines.length) this.lines.lastChild.remove();
    if (focused) this.drawn.get(focused)?.firstChild.focus();
  }
}
