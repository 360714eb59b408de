// What the card, the reader and the concordance share: fresh data, undo, the status line, help.
import { button, el, fill, isolated, plural } from "./dom.js";
import { textField } from "./sentence.js";

const POLL_MS = 1000;
const PAST = { accept: "accepted", reject: "rejected", unsure: "marked unsure", read: "marked as read", unread: "marked as unread", note: "noted" };

export const spanKey = ({ file, sentence, words }) => `${file}:${sentence}:${words}`;

export class View {
  root = el("div", { class: "desk" });
  body = el("div");
  status = el("div", { class: "status" });
  announcer = el("div", { class: "hidden", "aria-live": "polite" });
  state = { undo: [], redo: [], categories: [] };
  unseen = []; // steps that the data on screen does not reflect yet
  message = "";

  // Subclasses give `call`, `request()`, `receive(data)`, `draw()` and `shortcuts()`.
  constructor(outbox, options) {
    Object.assign(this, { outbox, options });
    fill(this.body, el("p", { class: "faint" }, "Loading…"));
    this.root.append(this.status, this.body, this.announcer);
  }

  start() {
    this.outbox.onChange = () => (this.drawStatus(), this.outbox.problem || this.refresh());
    this.timer = setInterval(() => (this.root.isConnected ? this.refresh(true) : this.close()), POLL_MS);
    this.drawStatus();
  }

  close() {
    this.isClosed = true;
    clearInterval(this.timer);
    this.root.remove();
  }

  ask(call, request) {
    return this.outbox.call(call, request);
  }

  async refresh(onlyIfChanged = false) {
    if (this.isClosed) return;
    if (this.refreshing) return void (this.refreshAgain ||= !onlyIfChanged);
    this.refreshing = true;
    const pending = this.outbox.pending();
    const reflected = new Set(this.unseen.filter((step) => !pending.some(({ uid }) => uid === step.uid)));
    this.unseen.push(...pending.filter((step) => !this.unseen.some(({ uid }) => uid === step.uid)));
    const request = this.request();
    try {
      const version = onlyIfChanged && !reflected.size ? this.state.version : null;
      const answer = await this.ask(this.call, { ...request, version, model: this.state.model });
      const isNewModel = answer.model !== this.state.model;
      Object.assign(this.state, answer);
      this.problem = "";
      if (answer.view) {
        this.unseen = this.unseen.filter((step) => !reflected.has(step));
        this.receive(answer.view, request, isNewModel);
      }
    } catch (error) {
      this.problem = error.message;
    }
    this.refreshing = false;
    this.drawStatus();
    if (this.refreshAgain) {
      this.refreshAgain = false;
      this.refresh();
    }
  }

  record(fields, message) {
    const step = this.outbox.add(fields);
    this.unseen.push(step);
    this.say(message);
    return step;
  }

  say(message) {
    this.message = this.announcer.textContent = message;
    this.outbox.conflict = "";
    this.drawStatus();
  }

  // The server's undo and redo stacks, with our later steps replayed on them.
  stacks() {
    let { undo, redo } = this.state;
    for (const step of this.unseen) {
      const uid = step.target ?? step.uid;
      const known = [...undo, ...redo].find((entry) => entry.uid === uid);
      const entry = known ?? (!step.target && { uid, count: step.changes.length, first: step.changes[0] });
      [undo, redo] = [undo, step.target ? redo : []].map((stack) => stack.filter((other) => other !== known));
      if (entry) (step.kind === "undo" ? redo : undo).push(entry);
    }
    return { undo, redo };
  }

  // The changes to show on top of the server's data.
  unseenChanges() {
    const undone = new Set(this.stacks().redo.map((entry) => entry.uid));
    for (const step of this.unseen) if (step.target) undone[step.kind === "undo" ? "add" : "delete"](step.target);
    return this.unseen.filter((step) => !undone.has(step.uid)).flatMap((step) => step.changes);
  }

  travel(kind) {
    const entry = this.stacks()[kind].at(-1);
    if (!entry) return this.say(`Nothing to ${kind}.`);
    const what = entry.count > 1 ? plural(entry.count, "change") : `${PAST[entry.first.verdict]} in sentence ${entry.first.sentence}`;
    this.record({ kind, target: entry.uid }, `${kind === "undo" ? "Undone" : "Redone"}: ${what}.`);
    this.travelled(kind, entry);
  }

  travelled() {
    this.draw();
  }

  // A note is a step of its own, saved as soon as its field is left.
  noteField(change) {
    const save = (note) => note && this.record({ changes: [{ ...change, verdict: "note", note }] }, "Note saved.");
    const field = textField("A note. Enter saves it.", (note) => (save(note), (this.note = null), this.draw()));
    // Not redrawn here, which would swallow the click that left the field.
    field.addEventListener("blur", () => queueMicrotask(() => {
      if (document.activeElement === field) return;
      save(field.value.trim());
      field.value = "";
    }));
    return field;
  }

  describe(verdict, what) {
    return `${PAST[verdict][0].toUpperCase()}${PAST[verdict].slice(1)}: \u2068${what}\u2069.`;
  }

  category(name) {
    return this.state.categories.find((category) => category.name === name) ?? { name, colour: "#6b7f8e" };
  }

  // Rows of [key names, what they do, action]; a row without an action is for the help alone.
  allShortcuts() {
    return [
      ...this.shortcuts(),
      [["Z"], "Undo", () => this.travel("undo")],
      [["Y"], "Redo", () => this.travel("redo")],
      [["?"], "Show these keys", () => this.showHelp()],
    ];
  }

  actionFor(name, shift) {
    const rows = this.allShortcuts();
    const withKey = (key) => rows.find(([keys]) => keys.includes(key));
    const row = (shift && withKey(`Shift+${name}`)) || withKey(name);
    if (row) return () => row[2](name);
    const category = this.state.categories.find(({ key }) => key === name);
    return category && (() => this.chooseCategory(category.name));
  }

  categoryBar(chosen) {
    const { categories } = this.state;
    const pick = (event) => (event.target.blur(), event.target.value && this.chooseCategory(event.target.value));
    const inBar = categories.filter((category, at) => at < 10 || category.name === chosen);
    const others = categories.filter((category) => !inBar.includes(category));
    return el("div", { class: "categories", role: "group", "aria-label": "Category" },
      inBar.map(({ name, key, colour, reminder }) =>
        button(name, key, () => this.chooseCategory(name), { style: `--colour:${colour}`, title: reminder, "aria-pressed": String(name === chosen) })),
      others.length > 0 && el("select", { "aria-label": "More categories", onchange: pick },
        el("option", { value: "" }, "More…"),
        others.map(({ name, key }) => el("option", { value: name }, key ? `${name} (${key})` : name))));
  }

  showHelp() {
    const row = (keys, ...what) => el("tr", null, el("td", null, keys.map((key) => el("kbd", null, key.replace("Arrow", "")))), el("td", null, what));
    const dialog = el("dialog", { "aria-label": "Keys", onclose: () => dialog.remove() },
      el("div", { class: "columns" },
        el("table", null, this.allShortcuts().map(([keys, what]) => row(keys, what))),
        el("table", null, this.state.categories.map(({ name, key, reminder, link }) =>
          row(key ? [key] : [], el("b", null, name), ` ${reminder} `, link && el("a", { href: link, target: "_blank", rel: "noreferrer" }, "Guidelines"))))),
      button("Close", "Esc", () => dialog.close()));
    this.root.append(dialog);
    dialog.showModal();
  }

  link(label, page, params) {
    const href = `/${page}?${new URLSearchParams({ project: this.outbox.identity.project, ...params })}`;
    const onclick = (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      // Streamlit follows the address, as it does for Back. Its switch_page would add two entries.
      history.pushState(null, "", href);
      dispatchEvent(new PopStateEvent("popstate"));
    };
    return el("a", { href, onclick }, label);
  }

  drawStatus() {
    const waiting = this.outbox.pending().length;
    const trouble = (waiting && this.outbox.problem) || this.problem || this.outbox.refusal;
    const kept = `${plural(waiting, "decision")} kept in this browser, to be sent automatically.`;
    const saved = waiting ? (trouble ? `${trouble} ${kept}` : "Saving…") : trouble || "✓ All saved";
    const { training, news, problem, encoded } = this.state;
    const signature = JSON.stringify([saved, this.message, this.outbox.conflict, training, news, problem, encoded]);
    if (signature === this.statusShown) return;
    this.statusShown = signature;
    const retrain = () => this.ask("retrain").then(() => this.refresh(true), (error) => this.say(error.message));
    fill(this.status,
      el("span", { class: `saved ${trouble ? "trouble" : ""}`, role: trouble ? "alert" : null, "data-waiting": waiting }, saved),
      el("span", { class: "message" }, this.outbox.conflict
        ? [el("span", { class: "trouble" }, this.outbox.conflict), " ", this.link("Adjudicate", "agreement", { view: "adjudicate" })]
        : this.message),
      encoded != null && el("label", { class: "faint" }, "Encoding ", el("progress", { value: encoded })),
      button("Undo", "Z", () => this.travel("undo"), { class: "quiet" }),
      button("Redo", "Y", () => this.travel("redo"), { class: "quiet" }),
      button(training ? "Learning…" : "Retrain", "", retrain, { class: "quiet", disabled: training }),
      button("Keys", "?", () => this.showHelp(), { class: "quiet" }),
      el("span", { class: `news ${problem ? "trouble" : ""}`, title: problem || news }, isolated(problem || news || "")));
  }
}
