// A link to pass on.

import { h } from "./dom.js";

/**
 * @param {string} label
 * @param {string} link
 */
export function linkBox(label, link) {
  const onfocus = (/** @type {any} */ event) => event.target.select();
  const field = h("input", { type: "url", readonly: true, value: link, onfocus });
  const props = { type: "button", "aria-live": "polite", onclick: copy };
  return h(
    "div.link-box",
    { key: link },
    h("label.field", h("span.label", label), field),
    h("button.button", props, "Copy"),
  );
}

/** @param {any} event */
async function copy({ currentTarget: button }) {
  const field = button.parentNode.querySelector("input");
  field.select();
  // The clipboard interface is missing on plain HTTP, where the older way still works.
  const copied = await (navigator.clipboard?.writeText(field.value) ?? Promise.reject()).then(
    () => true,
    () => document.execCommand("copy"),
  );
  button.textContent = copied ? "Copied" : "Selected";
}

/**
 * A warning for a link that only this computer can open.
 * @param {string} link
 */
export function reachWarning(link) {
  const local = /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(link).hostname);
  const advice =
    "This address works only on this computer. For friends, open this page at the address " +
    "that the server printed for them, and share the link from there.";
  return local && h("p.hint", advice);
}
