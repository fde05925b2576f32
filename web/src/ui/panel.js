// What the panels share.

import { amountOf } from '../wording.js';
import { byId, element, paced, show } from './dom.js';

/** @import { Child } from './dom.js' */

/**
 * Keeps an element showing what `build` gives, while it is not hidden.
 * @param {string} id
 * @param {import('../main.js').Page} page
 * @param {() => Child[]} build
 * @returns {() => void} Asks for an update.
 */
export function keepShowing(id, { session, viewpoint }, build) {
    const panel = byId(id);
    const update = paced(() => {
        if (!panel.closest('[hidden]') && session.sightings.length > 0) show(panel, ...build());
    });
    session.on('frame', update);
    viewpoint.addEventListener('change', update);
    return update;
}

/**
 * @param {{name: string, value: number, max?: number}} gauge
 * @param {boolean} vital
 */
export function gaugeOf({ name, value, max }, vital) {
    return element(
        vital ? 'div.gauge.vital' : 'div.gauge',
        { '--share': String(max ? Math.min(1, value / max) : 0) },
        element('span.faint', {}, name),
        ' ',
        element('span', {}, amountOf(value), max ? ` / ${amountOf(max)}` : ''),
    );
}

/**
 * A list with a heading, or nothing if it has no rows.
 * @param {string} title
 * @param {Child[][]} rows
 */
export function rowsOf(title, rows) {
    return element(
        'section',
        { hidden: rows.length === 0, 'aria-label': title },
        element('h3', {}, title),
        element(
            'ul.rows',
            {},
            rows.map((cells) =>
                element(
                    'li',
                    {},
                    cells.map((cell) => element('span', {}, cell, ' ')),
                ),
            ),
        ),
    );
}
