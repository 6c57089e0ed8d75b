// Building the page. Strings only ever become text nodes and attribute values, never markup.

const SVG = "http://www.w3.org/2000/svg";
/** When a control's default changes, its value follows. */
const DEFAULTS = { defaultValue: "value", defaultChecked: "checked", defaultSelected: "selected" };

/** The selector and attributes that each element was last drawn with. */
const drawings = new WeakMap();

const isSet = (value) => value !== undefined && value !== null && value !== false;
const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function setAttributes(element, before, after) {
  for (const name of Object.keys({ ...before, ...after })) {
    const [old, value] = [before[name], after[name]];
    if (old === value) continue;
    if (name.startsWith("on")) {
      if (old) element.removeEventListener(name.slice(2), old);
      if (value) element.addEventListener(name.slice(2), value);
    } else if (name === "style") {
      for (const rule of Object.keys({ ...old, ...value }))
        element.style.setProperty(rule, value?.[rule] ?? "");
    } else if (isSet(value)) element.setAttribute(name, value === true ? "" : value);
    else element.removeAttribute(name);
  }
}

function build(create, selector, parts) {
  const [tag, ...classes] = selector.split(".");
  const given = parts[0]?.constructor === Object ? parts.shift() : {};
  const attributes = { ...given, class: present([given.class, classes]).join(" ") || null };
  const element = create(tag);
  setAttributes(element, {}, attributes);
  drawings.set(element, { selector, attributes });
  element.append(...present(parts));
  return element;
}

/** h("p.faint", {title: "optional attributes"}, ...children). Empty children are left out. */
export const h = (selector, ...parts) => build((tag) => document.createElement(tag), selector, parts);
export const svg = (selector, ...parts) =>
  build((tag) => document.createElementNS(SVG, tag), selector, parts);

/** If `change` takes away the keyboard's focus, it goes to the element with the same data-key. */
function keepingFocus(parent, change) {
  const focused = parent.contains(document.activeElement) ? document.activeElement : null;
  change();
  if (focused?.dataset.key && focused !== document.activeElement)
    parent.querySelector(`[data-key="${CSS.escape(focused.dataset.key)}"]`)?.focus({ preventScroll: true });
}

/** Replaces the children outright. For what changes while it is in use, take a `painter`. */
export const fill = (parent, ...children) =>
  keepingFocus(parent, () => parent.replaceChildren(...present(children)));

const identity = (node) => `${drawings.get(node)?.selector ?? node.nodeName} ${node.dataset?.key}`;

function patchChildren(parent, drawn) {
  const unclaimed = new Map([...parent.childNodes].map((node) => [identity(node), []]));
  for (const node of parent.childNodes) unclaimed.get(identity(node)).push(node);
  const wanted = drawn.map((node) => patch(unclaimed.get(identity(node))?.shift() ?? node, node));
  // Removals come first, so that what stays is not moved: moving it would lose a press or the focus.
  for (const node of [...unclaimed.values()].flat()) node.remove();
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function patch(node, drawn) {
  if (node === drawn) return node;
  if (node instanceof Text) {
    if (node.data !== drawn.data) node.data = drawn.data;
    return node;
  }
  const values = Object.entries(DEFAULTS)
    .filter(([name]) => node[name] !== drawn[name])
    .map(([, name]) => [name, drawn[name]]);
  const [before, after] = [drawings.get(node), drawings.get(drawn)];
  // A fold may be opened for the reader, but only the reader shuts it.
  const open = after.attributes.open && before.attributes.open;
  setAttributes(node, { ...before.attributes, open }, after.attributes);
  drawings.set(node, after);
  patchChildren(node, [...drawn.childNodes]);
  for (const [name, value] of values) if (node[name] !== value) node[name] = value;
  return node;
}

/**
 * A function that brings `parent` into line with `draw(data)` whenever the data has changed.
 *
 * Elements with the same selector and data-key stay, and are patched, so presses, typing, selections and open
 * folds last. Give a data-key to anything that can change place among its like. What `draw` makes may never
 * reach the page, so its handlers must find their elements through the event.
 */
export function painter(parent, draw) {
  let painted;
  return (data) => {
    const text = JSON.stringify(data ?? null);
    if (text === painted) return;
    const drawn = [...h("div", [draw(data)]).childNodes];
    keepingFocus(parent, () => patchChildren(parent, drawn));
    painted = text;
  };
}

export const percent = (share) => `${(100 * share).toFixed(3)}%`;
