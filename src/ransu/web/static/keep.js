// What outlasts a visit: notes in the browser, and files on disk.

/** A browser may refuse storage. The page then works, and forgets. */
export function remember(key, value) {
  try {
    localStorage.setItem(`ransu:${key}`, JSON.stringify(value));
  } catch {}
}

export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`ransu:${key}`));
  } catch {
    return null;
  }
}

export function save(filename, text) {
  // Without a byte order mark, Excel reads Japanese CSV as Shift_JIS.
  const blob = new Blob([filename.endsWith(".csv") ? "\ufeff" : "", text]);
  const link = Object.assign(document.createElement("a"), { download: filename });
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
