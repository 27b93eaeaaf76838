// Dark or light: the system's choice, unless this device has made its own.

import { device } from "../wire/pocket.js";
import { h } from "./dom.js";
import { button } from "./widgets.js";

const THEMES = { system: "Automatic", dark: "Dark", light: "Light" };

export function applyTheme() {
  document.documentElement.dataset.theme = device.get("theme") ?? "system";
}

/** @param {() => void} redraw */
export function themeSwitch(redraw) {
  const choices = Object.entries(THEMES).map(([theme, label]) => {
    const choose = () => {
      device.set("theme", theme);
      applyTheme();
      redraw();
    };
    const chosen = theme === document.documentElement.dataset.theme;
    return button(label, choose, { class: "small", "aria-pressed": chosen });
  });
  return h("div.row", { role: "group", "aria-label": "Theme" }, choices);
}
