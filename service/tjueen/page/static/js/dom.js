// Views return plain descriptions, and `patch` brings the page in line with them. Elements stay where they are, so a
// field keeps its focus while answers arrive. Text only ever becomes text nodes.

/** @type {WeakMap<Node, Props>} */
const appliedProps = new WeakMap();
const PROPERTIES = new Set(["value", "checked"]);

/** @type {(content: Content) => Child[]} */
const flatten = (content) => (Array.isArray(content) ? content.flatMap(flatten) : [content]);

/** @type {(selector: string, props?: Props | null, ...children: Content[]) => VirtualElement} */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, ...[props?.class].flat()].filter(Boolean).join(" ");
  return { tag, props: { ...props, class: className || null }, children: flatten(children) };
}

/** @type {(parent: Element, children: Child[]) => void} */
export function patch(parent, children) {
  children.forEach((child, index) => {
    const element = typeof child === "object" ? child : null;
    /** @type {ChildNode} */
    let node = parent.childNodes[index];
    if (
      node?.nodeName !== (element?.tag.toUpperCase() ?? "#text") ||
      appliedProps.get(node)?.id !== element?.props.id
    ) {
      const fresh = element ? document.createElement(element.tag) : document.createTextNode("");
      if (node) node.replaceWith(fresh);
      else parent.append(fresh);
      node = fresh;
    }
    // What is left out stays as empty text, so that its neighbours keep their places.
    const text = typeof child === "string" || typeof child === "number" ? String(child) : "";
    if (element) updateElement(node, element);
    else if (node.nodeValue !== text) node.nodeValue = text;
  });
  while (parent.childNodes.length > children.length) parent.lastChild?.remove();
}

/** @type {(element: any, description: VirtualElement) => void} */
function updateElement(element, { props, children }) {
  const before = appliedProps.get(element) ?? {};
  patch(element, children);
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    // A handler that happened to return false would cancel its event.
    if (name.startsWith("on")) element[name] = (/** @type {Event} */ event) => void value?.(event);
    else if (name.startsWith("--")) element.style.setProperty(name, value ?? "");
    else if (PROPERTIES.has(name)) {
      if (element[name] !== (value ?? "")) element[name] = value ?? "";
    } else if (value === before[name]) continue;
    else if (name === "initial") element.value = value;
    else if (value === null || value === undefined || (value === false && !name.startsWith("aria-"))) {
      element.removeAttribute(name);
    } else element.setAttribute(name, value);
  }
  appliedProps.set(element, props);
}

/** @type {(selector: string, label: Content, onclick: (event: MouseEvent) => void, props?: Props) => VirtualElement} */
export const button = (selector, label, onclick, props) =>
  h(`button${selector}`, { type: "button", onclick, ...props }, label);

/** @type {(selector: string, block?: ScrollLogicalPosition) => void} */
export function reveal(selector, block = "nearest") {
  const element = document.querySelector(selector);
  if (!(element instanceof HTMLElement)) return;
  element.focus({ preventScroll: true });
  element.scrollIntoView({ block });
}

/** @type {(name: string, text: string) => void} */
export function download(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000); // Safari reads it after the click
}
