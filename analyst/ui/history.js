// Streamlit adds a history entry each time it writes the path or the query, and its menu drops the query. So one click
// would leave up to three entries, and Back would stop at addresses that were never on show.
function keepOneEntryAnAction() {
  let isNewAction = false;
  for (const type of ["mousedown", "touchstart", "click", "keydown", "change", "drop"]) {
    document.addEventListener(type, ({ detail }) => detail > 1 || (isNewAction = true), true);
  }
  addEventListener("popstate", () => (isNewAction = false));
  history.pushState = (...entry) => {
    History.prototype[isNewAction ? "pushState" : "replaceState"].apply(history, entry);
    isNewAction = false;
  };
}

// A link that is copied, or opened in a new tab, starts a session that does not know this one's data set.
function nameDataSetInLink({ target }) {
  const link = target.closest?.("a[href]:not([download])");
  const data = new URLSearchParams(location.search).get("data");
  if (!data || link?.origin !== location.origin) return;
  const url = new URL(link.href);
  url.searchParams.set("data", data);
  link.href = url;
}

export default function ({ data: { query } }) {
  if (!query || Object.hasOwn(history, "pushState")) return;
  if (!new URLSearchParams(location.search).has("data")) history.replaceState({}, "", `?${query}${location.hash}`);
  keepOneEntryAnAction();
  document.addEventListener("mousedown", nameDataSetInLink, true);
}
