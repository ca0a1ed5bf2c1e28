// Describes elements, and brings the document in line with a description.
// Elements are kept where they can be, so focus, typing and scrolling survive a new view.
// Text only ever becomes text nodes, so nobody's name or chat can become markup.

/**
 * @typedef {Record<string, string | number | boolean | null | undefined>} Attributes
 * @typedef {{tag: string, attributes: Attributes, children: (Described | string)[]}} Described
 * @typedef {Described | string | number | false | null | undefined} Child
 */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, Described>} */
const described = new WeakMap();

/**
 * An attribute named `--x` sets that CSS variable, and `key` tells siblings apart.
 * @param {string} selector a tag and its classes, such as `p.note`
 * @param {Attributes} attributes
 * @param {...(Child | Child[])} children
 * @returns {Described}
 */
export function h(selector, attributes = {}, ...children) {
  const [tag = "div", ...classes] = selector.split(".");
  const names = [...classes, attributes.class].filter(Boolean).join(" ");
  return {
    tag,
    attributes: { ...attributes, class: names || null },
    children: children
      .flat()
      .flatMap((child) => (typeof child === "number" ? [String(child)] : child ? [child] : [])),
  };
}

/** @param {string} name */
export function icon(name) {
  return h("svg.icon", { "aria-hidden": "true" }, h("use", { href: `#icon-${name}` }));
}

/**
 * @param {Element} parent
 * @param {(Described | string)[]} children
 */
export function patch(parent, children) {
  const spare = [...parent.childNodes];
  const nodes = children.map((child) => {
    const at = spare.findIndex((node) => fits(node, child));
    return at < 0 ? create(parent, child) : /** @type {ChildNode} */ (spare.splice(at, 1)[0]);
  });
  for (const node of spare) node.remove();
  nodes.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
    update(node, children[at] ?? "");
  });
}

/**
 * @param {Node} node
 * @param {Described | string} child
 */
function fits(node, child) {
  if (typeof child === "string") return node instanceof Text;
  const old = described.get(node);
  return old?.tag === child.tag && old.attributes.key === child.attributes.key;
}

/**
 * @param {Element} parent
 * @param {Described | string} child
 */
function create(parent, child) {
  if (typeof child === "string") return document.createTextNode(child);
  const drawn = child.tag === "svg" || parent instanceof SVGElement;
  return drawn ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

/**
 * @param {Node} node
 * @param {Described | string} child
 */
function update(node, child) {
  if (typeof child === "string") {
    if (node.nodeValue !== child) node.nodeValue = child;
    return;
  }
  const old = described.get(node);
  if (old === child) return;
  const element = /** @type {HTMLElement} */ (node);
  described.set(node, child);
  patch(element, child.children);
  for (const name of Object.keys({ ...old?.attributes, ...child.attributes })) {
    const value = child.attributes[name];
    if (name !== "key" && value !== old?.attributes[name]) set(element, name, value);
  }
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {Attributes[string]} value
 */
function set(element, name, value) {
  if (name.startsWith("--")) element.style.setProperty(name, String(value ?? ""));
  else if (value === false || value === null || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : String(value));
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
