function syncAttributes(old: Element, fresh: Element): void {
  // Whether a <details> is open is the reader's choice.
  const ours = (name: string): boolean => name !== "open";
  for (const name of old.getAttributeNames()) if (ours(name) && !fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (ours(name) && old.getAttribute(name) !== value) old.setAttribute(name, value);
}

// In a detached window, `instanceof` would look at the wrong window's classes.
const isElement = (node: Node): node is HTMLInputElement => node.nodeType === Node.ELEMENT_NODE;

function keyOf(node: Node): string {
  return node.nodeName + (isElement(node) ? (node.getAttribute("data-key") ?? "") : "");
}

function update(old: Node, fresh: Node): void {
  if (!isElement(old) || !isElement(fresh)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const { value, checked } = fresh;
  syncAttributes(old, fresh);
  morph(old, fresh);
  if (old.nodeName === "SELECT") old.value = value;
  if (old.nodeName !== "INPUT" || old.type === "file") return;
  if (old.type === "checkbox") old.checked = checked;
  else if (old.value !== value && !old.matches(":focus")) old.value = value;
}

/**
 * Makes one element's children like another's, keeping the nodes that can be kept. So focus, the caret, scrolling and
 * a click that has begun all outlive a refresh.
 */
export function morph(parent: Element, fresh: ParentNode): void {
  const spare = Map.groupBy([...parent.childNodes], keyOf);
  const wanted = [...fresh.childNodes].map((node) => {
    const old = spare.get(keyOf(node))?.shift();
    if (old) update(old, node);
    return old ?? node;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  // Moving an element would blur it, so only what is out of place is inserted, and text gives way first.
  for (const [place, node] of wanted.entries()) {
    let there = parent.childNodes[place];
    while (there && there !== node && there.nodeType === Node.TEXT_NODE && node.parentNode === parent) {
      there.remove();
      there = parent.childNodes[place];
    }
    if (there !== node) parent.insertBefore(node, there ?? null);
  }
}
