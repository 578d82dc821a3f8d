// Fits a table to its space: by closing it up, then wrapping its cells, then making each row a card.

const MEASURES = ["tight", "wrapped", "stacked"];
const fittedTo = new WeakMap();
const watcher = new ResizeObserver((changes) => {
  for (const { target, contentRect } of changes) {
    if (!contentRect.width || fittedTo.get(target) === contentRect.width) continue;
    fittedTo.set(target, contentRect.width);
    // Fitting changes the height, which may not happen while sizes are being reported.
    if (target.matches(".tight") || overflows(target)) requestAnimationFrame(() => fit(target));
  }
});

export function fitTables(within) {
  watcher.disconnect();
  for (const frame of within.querySelectorAll(".scroll")) watcher.observe(frame);
}

function fit(frame) {
  frame.classList.remove(...MEASURES);
  for (const measure of MEASURES) if (overflows(frame)) frame.classList.add(measure);
  if (frame.classList.contains("stacked")) labelCells(frame);
}

const overflows = (frame) => frame.scrollWidth > frame.clientWidth;

function labelCells(frame) {
  const headings = [...frame.querySelectorAll("thead tr > *")].map((heading) => heading.textContent);
  for (const cell of frame.querySelectorAll("tbody td")) {
    if (!["", "-"].includes(cell.textContent)) cell.dataset.label = headings[cell.cellIndex];
  }
}
