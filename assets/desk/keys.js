// One name for each key, on any keyboard layout.

function keyName(event) {
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code);
  if (["?", "؟"].includes(event.key)) return "?";
  if (digit && event.key.length === 1) return digit[1]; // AZERTY has its digits on Shift
  if (/^[a-z]$/i.test(event.key)) return event.key.toUpperCase(); // Latin letters go by their label
  const letter = /^Key([A-Z])$/.exec(event.code);
  if (letter && !/^[,;.]$/.test(event.key)) return letter[1]; // other scripts go by position
  return event.key === " " ? "Space" : event.key;
}

function belongsElsewhere(target, name) {
  if (target.closest("input:not([type=checkbox]), textarea, select, [contenteditable], [role=slider]")) return true;
  if (target.closest("dialog, [role=menu], [role=listbox]")) return true;
  return ["Space", "Enter"].includes(name) && target.closest("button, a, summary, input");
}

export function listenToKeys(activeView) {
  const handle = (event) => {
    const view = activeView();
    let name = keyName(event);
    if (!view || event.altKey || event.isComposing || belongsElsewhere(event.target, name)) return;
    if (event.ctrlKey || event.metaKey) {
      if (!["Z", "Y"].includes(name)) return;
      name = event.shiftKey ? "Y" : name;
    }
    const action = view.actionFor(name, event.shiftKey);
    // R and C are also Streamlit's, so no letter may reach it.
    if (action || name.length === 1) event.stopImmediatePropagation();
    if (!action) return;
    event.preventDefault();
    // A key held down must not decide on cards that nobody saw.
    if (!event.repeat || name.startsWith("Arrow")) action();
  };
  window.addEventListener("keydown", handle, true);
}
