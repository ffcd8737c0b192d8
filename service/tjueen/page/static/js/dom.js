// A small virtual DOM. Views describe elements with `h`, and `patch` makes the page match. Elements are reused, so a
// field keeps its focus while answers arrive. Text only ever becomes text nodes, so a user's input cannot add markup.

/**
 * The props that each element was last given.
 * @type {WeakMap<Node, Props>}
 */
const appliedProps = new WeakMap();
const PROPERTIES = new Set(["value", "checked"]);

/** @type {(content: Content) => Child[]} */
const flatten = (content) => (Array.isArray(content) ? content.flatMap(flatten) : [content]);

/**
 * Describes an element, as in `h("p.quiet", { id: "note" }, "Text")`. Children that are null, undefined or boolean
 * show nothing, so `condition && h(...)` works.
 * @type {(selector: string, props?: Props | null, ...children: Content[]) => VirtualElement}
 */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, ...[props?.class].flat()].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: className || null }, children: flatten(children) };
}

/**
 * Makes the children of `parent` match `children`, position by position.
 * @type {(parent: Element, children: Child[]) => void}
 */
export function patch(parent, children) {
  children.forEach((child, index) => {
    const element = typeof child === "object" ? child : null;
    const node = reuseOrCreate(parent, index, element);
    // A child that shows nothing becomes empty text, so that its neighbours keep their positions.
    const text = typeof child === "string" || typeof child === "number" ? String(child) : "";
    if (element) updateElement(node, element);
    else if (node.nodeValue !== text) node.nodeValue = text;
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/**
 * Returns the node at `index` if it has the right tag and id, or else puts a new one there. A null `element` means text.
 * @type {(parent: Element, index: number, element: VirtualElement | null) => ChildNode}
 */
function reuseOrCreate(parent, index, element) {
  const old = parent.childNodes[index];
  const nodeName = element ? element.tag.toUpperCase() : "#text";
  if (old?.nodeName === nodeName && appliedProps.get(old)?.id === element?.props.id) return old;
  const created = element ? document.createElement(element.tag) : document.createTextNode("");
  if (old) old.replaceWith(created);
  else parent.append(created);
  return created;
}

/** @type {(element: any, description: VirtualElement) => void} */
function updateElement(element, { props, children }) {
  const before = appliedProps.get(element) ?? {};
  patch(element, children);
  for (const name of Object.keys({ ...before, ...props })) setProp(element, name, props[name], before[name]);
  appliedProps.set(element, props);
}

/**
 * Sets an event handler, a CSS variable, a property or an attribute. The prop `initial` sets a field's value only when
 * the prop changes, so it does not overwrite what the user is typing.
 * @type {(element: any, name: string, value: any, previous: unknown) => void}
 */
function setProp(element, name, value, previous) {
  if (name.startsWith("on")) {
    // The result is dropped, because a handler that happened to return false would cancel its event.
    element[name] = (/** @type {Event} */ event) => void value?.(event);
  } else if (name.startsWith("--")) {
    element.style.setProperty(name, value ?? "");
  } else if (PROPERTIES.has(name)) {
    if (element[name] !== (value ?? "")) element[name] = value ?? "";
  } else if (value !== previous) {
    const isAbsent = value === null || value === undefined || (value === false && !name.startsWith("aria-"));
    if (name === "initial") element.value = value;
    else if (isAbsent) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

/**
 * Describes a button. `selector` holds its classes, as in ".primary", and may be empty.
 * @type {(selector: string, label: Content, onclick: (event: MouseEvent) => void, props?: Props) => VirtualElement}
 */
export const button = (selector, label, onclick, props) =>
  h(`button${selector}`, { type: "button", onclick, ...props }, label);

/**
 * Focuses an element and scrolls it into view, if it is on the page.
 * @type {(selector: string, block?: ScrollLogicalPosition) => void}
 */
export function reveal(selector, block = "nearest") {
  const element = document.querySelector(selector);
  if (!(element instanceof HTMLElement)) return;
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block });
}

/**
 * Offers JSON text to the user as a file.
 * @type {(name: string, text: string) => void}
 */
export function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000); // Safari reads it after the click
}
