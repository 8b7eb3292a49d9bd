/**
 * Views describe elements, and `render` changes only what differs, so focus and typing survive.
 * A string is always a text node: nothing here can parse markup.
 */

export type Child = View | string | number | false | null | undefined | Child[];

/** Attributes, `on…` handlers, a `key` that names a list's item, and `drawn` for a canvas. */
export type Props = Record<string, unknown>;

export interface View {
  tag: string;
  props: Props;
  children: Child[];
}

const SVG_TAGS = ["svg", "path"];
const views = new WeakMap<Node, View>();

/** `h("p.note", {}, "text")` stands for `<p class="note">text</p>`. */
export function h(selector: string, props: Props, ...children: Child[]): View {
  const [tag, ...classes] = selector.split(".");
  return { tag, props: { class: classes.join(" ") || undefined, ...props }, children };
}

export function render(parent: Element, children: Child[]): void {
  const wanted = flatten(children);
  const spare = Map.groupBy(Array.from(parent.childNodes), (node) => identity(views.get(node)));
  const nodes = wanted.map((view) => spare.get(identity(view))?.shift() ?? create(view));
  for (const node of [...spare.values()].flat()) node.remove();
  for (const [i, view] of wanted.entries()) {
    const node = nodes[i];
    if (parent.childNodes[i] !== node) move(node, parent, i);
    if (typeof view !== "string") update(node as Element, view);
    else if (node.nodeValue !== view) node.nodeValue = view;
  }
}

function flatten(child: Child): (View | string)[] {
  if (Array.isArray(child)) return child.flatMap(flatten);
  if (typeof child === "number") return [String(child)];
  return child ? [child] : [];
}

function identity(view: View | string | undefined): string {
  return typeof view === "object" ? `${view.tag} ${view.props.key ?? view.props.class}` : "text";
}

function create(view: View | string): ChildNode {
  if (typeof view === "string") return document.createTextNode(view);
  return SVG_TAGS.includes(view.tag)
    ? document.createElementNS("http://www.w3.org/2000/svg", view.tag)
    : document.createElement(view.tag);
}

/** A browser takes the focus from an element that moves. */
function move(node: ChildNode, parent: Element, place: number): void {
  const focused = document.activeElement as HTMLElement;
  parent.insertBefore(node, parent.childNodes[place] ?? null);
  if (node.contains(focused)) focused.focus();
}

function update(element: Element, view: View): void {
  const before = views.get(element)?.props;
  const { key: _, drawn, ...props } = view.props;
  views.set(element, { ...view, props: { ...props, key: view.props.key } });
  for (const name of Object.keys({ ...before, ...props })) {
    if (name !== "key") set(element, name, props[name], before?.[name]);
  }
  render(element, view.children);
  if (!before && props.autofocus) (element as HTMLElement).focus();
  if (typeof drawn === "function") drawn(element);
}

function set(element: Element, name: string, value: unknown, before: unknown): void {
  if (name.startsWith("on") || name === "value" || name === "checked") {
    if (Reflect.get(element, name) !== value) Reflect.set(element, name, value);
  } else if (value !== before) {
    const isAbsent = value === undefined || (value === false && !name.startsWith("aria-"));
    if (isAbsent) element.removeAttribute(name);
    else element.setAttribute(name, String(value));
  }
}
