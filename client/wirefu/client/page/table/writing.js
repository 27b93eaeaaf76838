// The composer's text box, over a copy of its text that gives it its height and its underlines.
// While it is empty the copy holds the placeholder, so a long one wraps and is seen whole.

import { h } from "../ui/dom.js";

/**
 * @param {object} box
 * @param {import("../wire/words.js").Text} [box.field] none while nothing can be sent
 * @param {string} box.text
 * @param {import("./previews.js").Outlook} box.outlook
 * @param {(text: string) => void} box.write
 * @param {() => void} box.send
 * @param {() => void} box.enter
 */
export function writingBox({ field, text, outlook, write, send, enter }) {
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    // Safari ends a composition before its Enter arrives, and tells only by the key code.
    const composing = event.isComposing || event.keyCode === 229;
    if (event.key !== "Enter" || event.shiftKey || composing) return;
    if (matchMedia("(pointer: coarse)").matches && !event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    if (text.trim()) send();
  };
  const label = field?.label ?? "Write ahead";
  const box = h("textarea", {
    id: "composer",
    rows: 1,
    dir: "auto",
    "aria-label": label,
    placeholder: label,
    value: text,
    oninput: (/** @type {any} */ { target }) => {
      write(target.value);
      // The box grows only with the redraw, after the browser has looked for the cursor.
      const follow = () => target.closest(".writing")?.scrollTo(0, target.offsetHeight);
      if (target.selectionEnd === target.value.length) queueMicrotask(follow);
    },
    onclick: enter,
    onkeydown,
  });
  const marked = underlined(text, outlook.command?.[field?.name ?? ""] ?? "", outlook.spans ?? []);
  const echo = h("div.echo", { "aria-hidden": true, dir: "auto" }, text ? marked : label, " ");
  return h("div.writing", h("div.layers", echo, box));
}

/**
 * The spans were found in an earlier text, so they hold only as far as the two agree.
 * @param {string} text
 * @param {string} previewed
 * @param {[number, number][]} spans in code points
 */
function underlined(text, previewed, spans) {
  const [now, then] = [[...text], [...previewed]];
  const differs = now.findIndex((letter, n) => letter !== then[n]);
  const agreed = differs < 0 ? now.length : differs;
  let done = 0;
  const pieces = spans.flatMap(([start, end]) => {
    if (start >= agreed) return [];
    const gap = now.slice(done, start).join("");
    done = Math.min(end, agreed);
    return [gap, h("mark", now.slice(start, done).join(""))];
  });
  return [pieces, now.slice(done).join("")];
}
