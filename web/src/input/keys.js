// The keyboard, and the help that lists it. Most keys press one of the page's own buttons.

import { byId, element, show } from '../ui/dom.js';
import { overlays } from '../ui/toolbar.js';
import { walkingKeys } from './walking.js';

/** @import { Page } from '../main.js' */
/** @typedef {[keys: string[], does: string, act?: (which: number, event: KeyboardEvent) => void]} Binding */

/** @param {string[]} ids One for each key. */
const press =
    (...ids) =>
    (/** @type {number} */ which) =>
        byId(ids[which]).click();

/**
 * The first key chooses the option before, and the second the one after.
 * @param {string} id
 */
const turn = (id) => (/** @type {number} */ which) => {
    const list = byId(id, HTMLSelectElement);
    const index = list.selectedIndex + (which === 0 ? -1 : 1);
    if (list.disabled || index < 0 || index >= list.length) return;
    list.selectedIndex = index;
    list.dispatchEvent(new Event('change'));
};

/**
 * @param {Page} page
 * @returns {Record<string, Binding[]>}
 */
function bindingsOf({ orders, viewpoint }) {
    return {
        Play: [
            [['W', 'A', 'S', 'D'], 'Walk; so do the arrows'],
            [
                ['Q'],
                'Select the next actor; with Shift, go back',
                (_, event) => orders.selectNext(event.shiftKey ? -1 : 1),
            ],
            [['E'], 'Fight, loot, use or talk', () => orders.actOn(orders.partner)],
            [['1', '…', '0'], 'Use an ability or an item'],
            [['X'], 'Stop', () => orders.give({ do: 'stop' })],
            [['Enter'], 'Say something', press('say')],
            [['Escape'], 'Select nobody', () => viewpoint.select(0)],
        ],
        Time: [
            [['Space'], 'Pause or run', press('pause')],
            [[',', '.'], 'One tick back or on', press('back', 'step')],
            [['[', ']'], 'Slower or faster', turn('speed')],
        ],
        Camera: [
            [['Shift', 'arrows'], 'Pan'],
            [['-', '+', '='], 'Zoom out or in', press('zoom-out', 'zoom-in', 'zoom-in')],
            [['F'], 'Fit the whole level', press('fit')],
            [['C'], 'Follow the player', press('follow')],
            [['PageUp', 'PageDown'], 'Change level', turn('level')],
        ],
        Overlays: overlays.map(({ name, key, means }) => [[key], means, () => viewpoint.toggle(name)]),
        Page: [
            [['Tab'], 'Reach every other control'],
            [['?'], 'This help', press('show-help')],
        ],
    };
}

/**
 * Whether the key belongs to the control that has the focus.
 * @param {KeyboardEvent} event
 */
function isTaken({ target, key, ctrlKey, metaKey, altKey }) {
    if (!(target instanceof HTMLElement)) return false;
    if (metaKey || ctrlKey !== altKey || target.closest('dialog')) return true; // both at once are AltGr
    if (target.matches('select, input:not([type="range"], [type="checkbox"])')) return true;
    if (target.matches('button, [type="checkbox"]') && [' ', 'Enter'].includes(key)) return true;
    return target.matches('[type="range"], [role="tab"], #log, #findings') && /^(Arrow|Page)/.test(key);
}

/** After the pointer has used a control, the keys go back to the world. One that was reached with Tab keeps them. */
function returnFocusAfterPointing() {
    let pointing = false;
    /** @param {string} controls */
    const release = (controls) => () => {
        if (pointing && document.activeElement?.matches(controls)) byId('world').focus();
    };
    addEventListener('pointerdown', () => (pointing = true));
    addEventListener('keydown', () => (pointing = false));
    addEventListener('click', release('button, [type="range"], [type="checkbox"]'));
    addEventListener('change', release('select'));
}

/** @param {[title: string, bindings: Binding[]][]} groups */
function listKeys(groups) {
    show(
        byId('keys'),
        groups.map(([title, bindings]) =>
            element(
                'section',
                {},
                element('h3', {}, title),
                element(
                    'dl',
                    {},
                    bindings.map(([keys, does]) => [
                        element(
                            'dt',
                            {},
                            keys.map((key) => element('kbd', {}, key.replace('Page', 'Pg'))),
                        ),
                        element('dd', {}, does),
                    ]),
                ),
            ),
        ),
    );
}

/** @type {Record<string, string[] | undefined>} The groups of keys that do nothing for a role. */
const withheld = { player: ['Time', 'Overlays'], viewer: ['Time'] };

/** @param {Page} page */
export function attachKeys(page) {
    const groups = bindingsOf(page);
    const walks = walkingKeys(page);

    /** @param {KeyboardEvent} event */
    function take(event) {
        const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code);
        const key = event.key === ' ' ? 'Space' : event.key.length === 1 ? event.key.toUpperCase() : event.key;
        if (walks(event)) return true;
        for (const [keys, , act] of Object.values(groups).flat()) {
            if (!act || !keys.includes(key)) continue;
            act(keys.indexOf(key), event);
            return true;
        }
        if (digit) page.orders.use(page.orders.slots[(Number(digit[1]) + 9) % 10]);
        return digit !== null;
    }

    addEventListener('keydown', (event) => {
        const taken = isTaken(event);
        if (event.key === 'Escape' && taken) byId('world').focus();
        else if (!taken && take(event)) event.preventDefault();
    });
    returnFocusAfterPointing();

    byId('show-help').onclick = () => {
        const idle = withheld[page.session.game?.role ?? ''] ?? [];
        listKeys(Object.entries(groups).filter(([title]) => !idle.includes(title)));
        byId('help', HTMLDialogElement).showModal();
    };
    byId('help').onclose = () => byId('world').focus();
}
