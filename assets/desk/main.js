// Puts a view into the page. A view outlives Streamlit's redraws, so its card never changes.
import { Adjudicator } from "./adjudicator.js";
import { Checker } from "./checker.js";
import { Concordance } from "./concordance.js";
import { el } from "./dom.js";
import { listenToKeys } from "./keys.js";
import { outboxOf } from "./outbox.js";
import { Reader } from "./reader.js";
import { Review } from "./review.js";

const VIEWS = { review: Review, checker: Checker, adjudicator: Adjudicator, reader: Reader, concordance: Concordance };
const href = new URL("desk.css", import.meta.url);
const styled = new Promise((onload) => document.head.append(el("link", { rel: "stylesheet", href, onload })));
let current = null;
let lastDrawn = 0;

listenToKeys(() => (current?.root.isConnected ? current : null));

export async function mount({ data: { drawn, ...data }, parentElement, setTriggerValue }) {
  const outbox = outboxOf(data.identity);
  if (data.view === "outbox") {
    // Other pages are drawn by Python: have them redrawn once late decisions are in.
    outbox.onEmptied = () => current?.root.isConnected || setTriggerValue("saved", true);
    return;
  }
  await styled;
  // While the scripts load, two quick redraws can arrive in either order.
  if (drawn < lastDrawn && lastDrawn - drawn < 60) return;
  lastDrawn = drawn;
  const signature = JSON.stringify(data);
  if (current?.signature !== signature || current.isClosed) {
    current?.close();
    // After a search or a choice above the card, the keys are the card's again.
    if (current?.constructor === VIEWS[data.view]) document.activeElement?.closest("[data-testid=stMain] input")?.blur();
    current = Object.assign(new VIEWS[data.view](outbox, data.options), { signature });
    current.start();
  }
  current.tell = setTriggerValue;
  if (current.root.parentNode !== parentElement) {
    parentElement.append(current.root);
    current.refresh();
  }
}
