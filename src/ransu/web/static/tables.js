// Fits a table to its space: first by wrapping its cells, then by making each row a card.

const FITS = ["plain", "wrapped", "stacked"];
const widths = new WeakMap();
const watcher = new ResizeObserver((changes) => {
  // A fit changes the height, which may not happen while sizes are being reported.
  for (const { target } of changes) if (widths.get(target) !== target.clientWidth) requestAnimationFrame(() => fit(target));
});

export function fitTables(within) {
  watcher.disconnect();
  for (const frame of within.querySelectorAll(".scroll")) {
    fit(frame);
    watcher.observe(frame);
  }
}

function fit(frame) {
  for (frame.dataset.fit of FITS) if (frame.scrollWidth <= frame.clientWidth) break;
  widths.set(frame, frame.clientWidth);
  if (frame.dataset.fit !== "stacked") return;
  const headings = [...frame.querySelectorAll("th")].map((cell) => cell.textContent);
  for (const cell of frame.querySelectorAll("td")) cell.dataset.label = headings[cell.cellIndex];
}
