// A file field: a bundled example, a file from the user's disk, or text edited here.

import { save } from "./keep.js";

const MOST_BYTES_SENT = 2_000_000; // enough of a file for Python to see that it is over its limit

export function manageFile(field, page) {
  const name = field.dataset.field;
  const menu = field.querySelector("select");
  const ownText = field.querySelector("[type=hidden]");
  const picker = field.querySelector("[type=file]");
  const editor = field.querySelector(".editor");
  const chosen = () => menu.selectedOptions[0].dataset;

  /** The menu keeps each file's text, so that looking at an example loses no edit. */
  function refresh() {
    if (!ownText.disabled && !chosen().filename) chosen().text = ownText.value;
    editor.value = ownText.disabled ? (chosen().text ?? "") : ownText.value;
  }

  function use(filename, text) {
    if (![...menu.options].some((option) => option.value === filename)) menu.add(new Option(filename));
    menu.value = filename;
    chosen().text = text;
    page.form.set(ownText.name, text);
  }

  menu.addEventListener("input", () => {
    const own = !chosen().filename && chosen().text !== undefined;
    Object.assign(ownText, { disabled: !own, value: own ? chosen().text : "" });
    refresh();
  });
  editor.addEventListener("input", () => {
    const example = chosen().filename;
    use(example ? `my-${example}` : menu.value || `${name}.txt`, editor.value);
  });
  picker.addEventListener("change", async () => {
    const [file] = picker.files;
    const message = { action: "decode", field: name, filename: file.name, text: await base64(file) };
    picker.value = "";
    const reply = await page.send(message).catch((error) => page.fail(error));
    if (reply?.error) page.form.complain(reply.error);
    else if (reply) use(file.name, (editor.value = reply.text));
  });
  field.addEventListener("click", ({ target }) => {
    if (target.dataset.file === "open") picker.click();
    if (target.dataset.file === "save" && menu.value) save(chosen().filename ?? menu.value, editor.value);
    if (target.dataset.file === "edit") {
      editor.hidden = !editor.hidden;
      target.setAttribute("aria-expanded", !editor.hidden);
    }
  });
  page.form.element.addEventListener("filled", refresh);
}

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = reject;
    reader.readAsDataURL(file.slice(0, MOST_BYTES_SENT));
  });
}
