// Builds and updates elements. Text goes in as text nodes alone, so markup in a name or a message is never parsed.

/** @typedef {Node | string | false | undefined | null} Leaf */
/** @typedef {Leaf | (Leaf | Leaf[])[]} Child */
/** @typedef {Record<string, string | boolean | undefined | (() => void)>} Attributes */

/**
 * @template {HTMLElement} [Type=HTMLElement]
 * @param {string} id
 * @param {new () => Type} [type]
 * @returns {Type}
 */
export function byId(id, type) {
    const found = document.getElementById(id);
    if (!(found instanceof (type ?? HTMLElement))) throw new Error(`The page has no #${id} of that type.`);
    return /** @type {Type} */ (found);
}

/**
 * @param {Child | Child[]} child
 * @returns {Node[]}
 */
function nodesOf(child) {
    if (Array.isArray(child)) return child.flatMap(nodesOf);
    return !child ? [] : [typeof child === 'string' ? document.createTextNode(child) : child];
}

/**
 * @param {string} name A tag, and any classes after dots.
 * @param {Attributes} attributes A function is what a click does. A name that begins with -- is a CSS variable.
 * @param {Child[]} children
 */
export function element(name, attributes, ...children) {
    const [tag, ...classes] = name.split('.');
    const made = document.createElement(tag);
    if (classes.length > 0) made.className = classes.join(' ');
    for (const [key, value] of Object.entries(attributes)) {
        if (typeof value === 'function') made.onclick = value;
        else if (key.startsWith('--')) made.style.setProperty(key, String(value));
        else if (value !== undefined && value !== false) made.setAttribute(key, value === true ? '' : value);
    }
    made.append(...nodesOf(children));
    return made;
}

/**
 * @param {HTMLElement} old
 * @param {HTMLElement} fresh
 */
function copyAttributes(old, fresh) {
    for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
        const value = fresh.getAttribute(name);
        if (value === old.getAttribute(name)) continue;
        if (value === null) old.removeAttribute(name);
        else if (name === 'style')
            old.style.cssText = value; // the page's policy forbids setting it as an attribute
        else old.setAttribute(name, value);
    }
    old.onclick = fresh.onclick;
}

/**
 * Gives an element these children, but keeps those that it has where it can. So the focus, the scroll and a click
 * that is under way all outlast an update.
 * @param {HTMLElement} parent
 * @param {Child[]} children
 */
export function show(parent, ...children) {
    const nodes = nodesOf(children);
    nodes.forEach((fresh, index) => {
        const old = parent.childNodes[index];
        if (!old) {
            parent.append(fresh);
        } else if (old.nodeName !== fresh.nodeName) {
            old.replaceWith(fresh);
        } else if (old instanceof HTMLElement && fresh instanceof HTMLElement) {
            copyAttributes(old, fresh);
            show(old, ...fresh.childNodes);
        } else if (old.nodeValue !== fresh.nodeValue) {
            old.nodeValue = fresh.nodeValue;
        }
    });
    while (parent.childNodes.length > nodes.length) parent.lastChild?.remove();
}

/**
 * Replaces a list's options, and keeps the choice if it is still among them.
 * @param {HTMLSelectElement} list
 * @param {string[]} values
 */
export function offer(list, values) {
    const chosen = list.value;
    list.replaceChildren(...values.map((value) => new Option(value, value, false, value === chosen)));
    list.disabled = values.length === 0;
}

/**
 * Wraps an update so that it runs a few times a second at most, and always after the last call.
 * @param {() => void} update
 */
export function paced(update) {
    const gapMs = 100;
    let [last, timer] = [-Infinity, 0];
    return () => {
        timer ||= setTimeout(
            () => {
                [last, timer] = [performance.now(), 0];
                update();
            },
            Math.max(0, last + gapMs - performance.now()),
        );
    };
}
