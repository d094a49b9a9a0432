// The only way in which the console makes markup. Strings become text nodes and are never parsed,
// so no name or body can turn into an element.

const SVG = 'http://www.w3.org/2000/svg';

/** Makes an element: `h('a.name', {href}, 'text')`. The attributes may be left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split('.');
  const element = ['svg', 'path'].includes(tag) ? document.createElementNS(SVG, tag) : document.createElement(tag);
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (value === undefined || value === null || value === false) continue;
    if (name === 'class') classes.push(...value.split(' ').filter(Boolean));
    // The content security policy allows styles through the object model only.
    else if (name === 'style') Object.assign(element.style, value);
    else if (name.startsWith('on')) element[name] = value;
    else element.setAttribute(name, value === true ? '' : value);
  }
  if (classes.length) element.classList.add(...classes);
  for (const child of nodes(rest)) element.append(child);
  return element;
}

/** A place that `show` fills, and that takes no room of its own. */
export const slot = () => h('div.slot');

/**
 * Makes `parent` show `content`, changing only what differs, so that focus and selected text
 * survive a refresh. An element with a `data-key` follows its key when the order changes.
 */
export function show(parent, ...content) {
  const focused = document.activeElement;
  reconcile(parent, nodes(content));
  if (focused !== document.activeElement && focused?.isConnected) focused.focus({ preventScroll: true });
}

function nodes(content) {
  return content
    .flat(Infinity)
    .filter((item) => item !== undefined && item !== null && item !== false)
    .map((item) => (item instanceof Node ? item : document.createTextNode(item)));
}

function reconcile(parent, wanted) {
  const identity = (node, index) => `${node.nodeName} ${node.dataset?.key ?? index}`;
  const present = new Map([...parent.childNodes].map((node, index) => [identity(node, index), node]));
  wanted.forEach((fresh, index) => {
    const old = present.get(identity(fresh, index));
    present.delete(identity(fresh, index));
    const node = old ? adopt(old, fresh) : fresh;
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function adopt(old, fresh) {
  if (old.nodeType === Node.TEXT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
    return old;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === 'style') old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  old.onclick = fresh.onclick;
  reconcile(old, [...fresh.childNodes]);
  return old;
}
