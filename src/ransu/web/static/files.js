// A file field: a bundled example, a file from the user's disk, or text edited here.

import { save } from "./keep.js";
import { OutlineForm } from "./outline.js";

const MOST_BYTES_SENT = 2_000_000; // enough of a file for Python to see that it is over its limit
const LONGEST_LINK = 1_000_000;

/** What an example is called once it has been edited. */
export const copyName = (filename) => `my-${filename}`;

export function manageFile(field, page) {
  const name = field.dataset.field;
  const menu = field.querySelector("select");
  const ownText = field.querySelector("[type=hidden]");
  const picker = field.querySelector("[type=file]");
  const editor = field.querySelector(".editor");
  const chosen = () => menu.selectedOptions[0].dataset;
  const views = { editor, outline: field.querySelector(".outline") };
  const outline = views.outline && new OutlineForm(views.outline, name, page, edit);

  /** The menu keeps each file's text, so that looking at an example loses no edit. */
  function refresh() {
    if (!ownText.disabled && !chosen().filename) chosen().text = ownText.value;
    editor.value = ownText.disabled ? (chosen().text ?? "") : ownText.value;
    if (outline && !views.outline.hidden) outline.show(menu.value, editor.value);
    warnIfLong();
  }

  function warnIfLong() {
    const long = !ownText.disabled && page.form.fragment().length > LONGEST_LINK;
    field.querySelector("[data-too-long]").hidden = !long;
  }

  function use(filename, text) {
    if (![...menu.options].some((option) => option.value === filename)) menu.add(new Option(filename));
    menu.value = filename;
    chosen().text = text;
    page.form.set(ownText.name, text);
    warnIfLong();
  }

  function edit(text) {
    const example = chosen().filename;
    if (editor.value !== text) editor.value = text;
    use(example ? copyName(example) : menu.value || `${name}.${outline ? "toml" : "txt"}`, text);
  }

  /** Opens or closes one view of the file, and closes any other. */
  async function toggle(wanted) {
    await outline?.written;
    for (const button of field.querySelectorAll("[data-view]")) {
      const view = views[button.dataset.view];
      view.hidden = button !== wanted || !view.hidden;
      button.setAttribute("aria-expanded", !view.hidden);
    }
    refresh();
  }

  menu.addEventListener("input", () => {
    const own = !chosen().filename && chosen().text !== undefined;
    Object.assign(ownText, { disabled: !own, value: own ? chosen().text : "" });
    refresh();
  });
  editor.addEventListener("input", () => edit(editor.value));
  picker.addEventListener("change", async () => {
    const [file] = picker.files;
    const message = { action: "decode", field: name, filename: file.name, text: await base64(file) };
    picker.value = "";
    const reply = await page.send(message).catch((error) => page.fail(error));
    if (reply?.error) page.form.complain(reply.error);
    else if (reply) {
      use(file.name, reply.text);
      refresh();
    }
  });
  field.addEventListener("click", async ({ target }) => {
    if (target.dataset.view) toggle(target);
    if (target.dataset.file === "open") picker.click();
    if (target.dataset.file === "save") {
      await outline?.written;
      if (menu.value) save(chosen().filename ?? menu.value, editor.value);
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
