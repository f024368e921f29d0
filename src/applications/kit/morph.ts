function syncAttributes(old: Element, fresh: Element): void {
  // Whether a <details> is open is the reader's choice, and a menu is placed as it opens.
  const ours = (name: string): boolean => name !== "open" && !(name === "style" && old.hasAttribute("popover"));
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
  if (!["INPUT", "TEXTAREA"].includes(old.nodeName) || old.type === "file") return;
  if (["checkbox", "radio"].includes(old.type)) old.checked = checked;
  else if (old.value !== value && !old.matches(":focus")) old.value = value;
}

export function morphElement(old: Element, fresh: Element): void {
  update(old, fresh);
}

/** Someone working by keyboard carries on from nearby when `change` takes their button away. */
export function keepingFocus(root: HTMLElement, change: () => void): void {
  const focused = root.ownerDocument.activeElement as HTMLElement | null;
  const hadFocus = root.contains(focused);
  change();
  const isLost = !root.contains(root.ownerDocument.activeElement) || focused?.matches(":disabled");
  if (!hadFocus || !isLost) return;
  const nearby = root.querySelector<HTMLElement>("[tabindex='-1']") ?? root.closest<HTMLElement>("[tabindex], dialog");
  const next = focused?.isConnected && !focused.matches(":disabled") ? focused : nearby;
  next?.focus({ preventScroll: true });
}

export function morphInto(root: HTMLElement, html: string): void {
  const template = document.createElement("template");
  template.innerHTML = html;
  keepingFocus(root, () => morph(root, template.content));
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
