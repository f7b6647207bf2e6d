// Streamlit reports a selection, not a click. This keeps whatever else would select something from drilling.
const GRIDS = '[class*="st-key-clickable-"] canvas';

function ignore(event) {
  event.stopPropagation();
}

// A grid selects its first cell when it gains the focus, as it does when a heading is clicked to sort.
function onFocus(event) {
  if (event.target.matches?.(GRIDS)) ignore(event);
}

// Keys move the selection, so a keyboard has "Drill into" instead.
function onKey(event) {
  if (event.target.closest?.(GRIDS)) ignore(event);
  if (event.key === "Tab") document.querySelectorAll(GRIDS).forEach((grid) => (grid.tabIndex = -1));
}

// The second click of a double click would land on the view that the first one opened.
function onPress(event) {
  if (event.detail > 1 && event.target.closest?.('[class*="st-key-clickable-"]')) ignore(event);
}

const LISTENERS = { focusin: onFocus, keydown: onKey, mousedown: onPress, click: onPress, dblclick: onPress };

export default function () {
  if (window.guardsClicks) return;
  window.guardsClicks = true;
  for (const [type, listener] of Object.entries(LISTENERS)) window.addEventListener(type, listener, true);
}
