/**
 * Makes an element. A string among the children is always text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} text */
export const quiet = (text) => element("span", { className: "quiet" }, text);

/**
 * @param {string} text
 * @param {() => void} onclick
 */
export function smallButton(text, onclick) {
  const button = element("button", { type: "button", className: "small" }, text);
  button.addEventListener("click", onclick);
  return button;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {HTMLElement} status
 * @param {"good" | "waiting" | "bad"} state
 * @param {string} text
 */
export function showStatus(status, state, text) {
  status.dataset.state = state;
  if (status.textContent !== text) status.textContent = status.title = text;
}

/**
 * Sets a select's options, and keeps the choice if it is still there. An open list isn't disturbed without need.
 * @param {HTMLSelectElement} select
 * @param {[value: string, text: string][]} options
 */
export function setOptions(select, options) {
  if (JSON.stringify(Array.from(select.options, ({ value, text }) => [value, text])) === JSON.stringify(options))
    return;
  const chosen = select.value;
  select.replaceChildren(...options.map(([value, text]) => new Option(text, value, false, value === chosen)));
}

/** @param {string} text */
export const chip = (text) => element("span", { className: "chip" }, text);

/**
 * Opens a modal dialog, which is removed when it closes.
 * @param {string} title
 * @param {Node} content
 * @param {...Node} buttons
 */
export function showDialog(title, content, ...buttons) {
  const close = element("button", { onclick: () => dialog.close() }, buttons.length > 0 ? "Cancel" : "Close");
  /** @type {HTMLDialogElement} */
  const dialog = element(
    "dialog",
    { ariaLabel: title, onclose: () => dialog.remove() },
    element("h2", {}, title),
    content,
    element("footer", {}, close, ...buttons),
  );
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
