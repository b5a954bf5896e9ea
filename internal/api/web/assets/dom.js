// @ts-check

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page has no ${selector}.`);
  return element;
}

/** @type {(selector: string) => HTMLElement} */
export const element = (selector) => find(selector, HTMLElement);

/**
 * The named fields of a part of the page that are in use and filled in.
 * @param {HTMLElement} part
 * @returns {Record<string, string | number>}
 */
export function filledIn(part) {
  const fields = /** @type {NodeListOf<HTMLInputElement>} */ (part.querySelectorAll("[name]:enabled"));
  return Object.fromEntries([...fields].filter((field) => field.value !== "").map((field) => [
    field.name, field.type === "number" || "number" in field.dataset ? Number(field.value) : field.value,
  ]));
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(content), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
