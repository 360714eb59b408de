// A decision is written to the browser's storage first, and stays there until the server has
// committed it. The server ignores repeats, so any tab may send any decision, any number of times.
import { randomId } from "./dom.js";

const RETRY_MS = 700;
const client = randomId();
const outboxes = new Map();
let sequence = 0;

export function outboxOf(identity) {
  const prefix = `varide.outbox.${JSON.stringify([identity.projectId, identity.annotator])}.`;
  if (!outboxes.has(prefix)) outboxes.set(prefix, new Outbox(prefix));
  const outbox = Object.assign(outboxes.get(prefix), { identity });
  outbox.send();
  return outbox;
}

class Outbox {
  waiting = new Map();
  problem = "";
  refusal = "";
  onChange = () => {};
  onEmptied = () => {};

  constructor(prefix) {
    this.prefix = prefix;
    addEventListener("beforeunload", (event) => this.onlyInMemory && this.waiting.size && event.preventDefault());
    setInterval(() => this.send(), RETRY_MS);
  }

  async call(name, request) {
    let response;
    try {
      const body = JSON.stringify({ ...this.identity, ...request });
      response = await fetch(`/desk/${name}`, { method: "POST", body, signal: AbortSignal.timeout(60000) });
    } catch {
      throw new Error("The server cannot be reached.");
    }
    if (response.status === 401) throw new Error("Your access link is no longer valid.");
    const answer = await response.json().catch(() => ({ error: "The server failed to answer." }));
    if (answer.error) throw new Error(answer.error);
    return answer;
  }

  add(fields) {
    const step = { kind: "decide", changes: [], ...fields, project: this.identity.project, uid: `${client}:${++sequence}`, at: new Date().toISOString() };
    step.order = performance.timeOrigin + performance.now() + sequence / 1e3;
    this.waiting.set(step.uid, step);
    try {
      localStorage.setItem(this.prefix + step.uid, JSON.stringify(step));
    } catch {
      this.onlyInMemory = true;
    }
    queueMicrotask(() => this.send());
    return step;
  }

  // Including what an earlier page, or another tab, left unsent.
  pending() {
    const steps = new Map(this.waiting);
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(this.prefix))) {
      const step = JSON.parse(localStorage.getItem(key));
      if (step) steps.set(step.uid, step);
    }
    return [...steps.values()].sort((a, b) => a.order - b.order);
  }

  async emptied() {
    while (this.waiting.size) await new Promise((resolve) => setTimeout(resolve, 20));
  }

  async send() {
    const steps = this.sending ? [] : this.pending();
    if (!steps.length) return;
    this.sending = true;
    try {
      const { saved, refused, conflict } = await this.call("save", { steps });
      this.conflict = conflict;
      for (const [uid, cause] of Object.entries(refused)) {
        localStorage.setItem(`varide.refused.${uid}`, JSON.stringify(steps.find((step) => step.uid === uid)));
        this.refusal = `Not saved: ${cause}`;
      }
      for (const uid of [...saved, ...Object.keys(refused)]) {
        this.waiting.delete(uid);
        localStorage.removeItem(this.prefix + uid);
      }
      this.problem = "";
    } catch (error) {
      this.problem = error.message;
    }
    this.sending = false;
    this.onChange();
    if (this.problem) return;
    if (this.pending().length) this.send();
    else this.onEmptied();
  }
}
