/** A key goes to the element that names it in `aria-keyshortcuts`; j and k step through those marked `data-step`. */
export function listenForKeys(): void {
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
    if (target instanceof HTMLElement && target.matches("input, textarea, select")) {
      if (key === "Escape") target.blur();
      return;
    }
    const owner = document.querySelector<HTMLElement>(`[aria-keyshortcuts="${CSS.escape(key)}"]`);
    if (key === "j" || key === "k") step(key === "j");
    else if (!owner) return;
    else if (owner.matches("input, textarea")) owner.focus();
    else owner.click();
    event.preventDefault();
  });
}

function step(isForward: boolean): void {
  const from = document.activeElement ?? document.body;
  const stops = [...document.querySelectorAll<HTMLElement>("[data-step]")].filter((stop) => stop.checkVisibility());
  const side = isForward ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const next = stops.filter((stop) => from.compareDocumentPosition(stop) & side).at(isForward ? 0 : -1);
  next?.focus({ preventScroll: true });
  next?.scrollIntoView({ block: "center" });
}
