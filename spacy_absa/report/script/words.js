// Wording and elements. Text only ever becomes a text node.

/** A phrase in parts, whose values may be elements. Whole numbers get commas.
 * @param {string} key @param {Record<string, number | Child | Child[]>} values @returns {Child[]} */
function phrase(key, values = {}) {
  const wording = (values.n === 1 && DATA.words[`${key}_one`]) || DATA.words[key];
  return wording.split(/\{(\w+)\}/).flatMap((part, i) => {
    const value = i % 2 ? values[part] : part;
    return typeof value === "number" ? whole(value) : value;
  });
}

/** @param {string} key @param {Record<string, number | string>} values */
const say = (key, values = {}) => phrase(key, values).join("");

/** @param {number} value */
const whole = (value) => String(value).replace(/\B(?=(\d{3})+$)/g, ",");

/** @param {number} value @param {number} digits */
function fixed(value, digits) {
  return (Math.floor(value * 10 ** digits + 0.5) / 10 ** digits).toFixed(digits);
}

/** With no more digits than matter, and never rounded to none or all. @param {number} value */
function percent(value) {
  if (value > 0 && value < 0.001) return "<0.1%";
  const isFine = (value > 0 && value < 0.095) || (value > 0.99 && value < 1);
  return `${isFine ? fixed(100 * Math.min(value, 0.999), 1) : fixed(100 * value, 0)}%`;
}

/** @template {Element} E @param {E} parent @param {Child[]} children */
function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children) if (child) parent.append(child);
  return parent;
}

/** An element, named as in a selector: "span.count". @param {string} name @param {Child[]} children */
function h(name, ...children) {
  const [tag, ...classes] = name.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  return fill(element, ...children);
}

/** @param {string} classes @param {() => void} act @param {Child[]} children */
function button(classes, act, ...children) {
  return Object.assign(h(`button.${classes}`, ...children), { type: "button", onclick: act });
}

/** An element that the page is sure to have. @param {string} selector @returns {HTMLElement} */
const $ = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** A list that starts with a few items, and has a button for more.
 * @template T @param {string} name @param {T[]} items @param {number} first
 * @param {(item: T) => HTMLElement} draw @param {number} step */
function longList(name, items, first, draw, step = 50) {
  const list = h(name, ...items.slice(0, first).map(draw));
  const more = button("more", () => {
    const added = items.slice(list.children.length, list.children.length + step).map(draw);
    list.append(...added);
    const next = added[0].querySelector("button") ?? Object.assign(added[0], { tabIndex: -1 });
    next.focus({ preventScroll: true });
    label();
  });
  function label() {
    more.hidden = list.children.length === items.length;
    const left = { n: items.length - list.children.length };
    fill(more, h("span.on-screen", say("more", left)), h("span.on-paper", say("others", left)));
  }
  label();
  return [list, more];
}

/** Fills a select, which is shown if it offers a choice. Gives a way to read what is chosen.
 * @template T @param {string} id @param {{name: string, value: T, group?: string}[]} options
 * @param {number} least */
function offer(id, options, least = 2) {
  const select = /** @type {HTMLSelectElement} */ ($(`#${id}`));
  let parent = /** @type {HTMLElement} */ (select);
  for (const { name, group } of options) {
    if (group && group !== parent.getAttribute("label")) {
      parent = select.appendChild(Object.assign(h("optgroup"), { label: group }));
    }
    parent.append(new Option(name));
  }
  $(`label:has(#${id})`).hidden = options.length < least;
  return { select, chosen: () => options[select.selectedIndex] };
}
