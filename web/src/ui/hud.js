// The player's gauges, abilities and items.

import { colourOf } from '../art/looks.js';
import { css } from '../art/paint.js';
import { amountOf, deedTitles, durationOf, refusalOf } from '../wording.js';
import { byId, element } from './dom.js';
import { gaugeOf, keepShowing, rowsOf } from './panel.js';

/** @import { Page } from '../main.js' */

const mostGauges = 6;

/**
 * @param {Page} page
 * @param {import('../input/orders.js').Slot} slot
 * @param {number} index
 */
function slotOf({ session, orders }, slot, index) {
    /** @param {number} ticks */
    const span = (ticks) => durationOf(ticks * (session.game?.tickSeconds ?? 0));
    const facts = [
        slot.name,
        ...slot.costs.map(({ name, amount }) => `costs ${amountOf(amount)} ${name}`),
        slot.range !== undefined && `range ${amountOf(slot.range)}`,
        slot.cast > 0 && `takes ${span(slot.cast)}`,
        slot.cooldown > 0 && `cooldown ${span(slot.cooldown)}`,
        slot.refusal && refusalOf(slot.refusal),
    ];
    const note = slot.cooling > 0 ? span(slot.cooling) : slot.count === undefined ? '' : `×${slot.count}`;
    return element(
        slot.refusal || slot.cooling > 0 ? 'button.unready' : 'button',
        {
            title: facts.filter(Boolean).join(' · '),
            '--cooling': String(slot.cooldown > 0 ? slot.cooling / slot.cooldown : 0),
            '--tint': css(colourOf(slot.name)),
            click: () => orders.use(slot),
        },
        element('span', {}, index < 10 ? element('kbd', {}, String((index + 1) % 10)) : element('span', {}), ' ', note),
        ' ',
        element('span', {}, slot.name),
    );
}

/**
 * @param {Page} page
 * @param {import('../protocol.js').Item} item
 */
function bagRowOf({ orders }, { name, count, worn, wearable, use }) {
    /** @type {(title: string, click: () => void) => HTMLElement} */
    const button = (title, click) => element('button', { 'aria-label': `${title} ${name}`, click }, title);
    return [
        `${name} × ${count}`,
        use && button('Use', () => orders.use(use)),
        wearable &&
            button(worn ? 'Take off' : 'Wear', () => orders.give({ do: worn ? 'take_off' : 'wear', item: name })),
        button('Drop', () => orders.give({ do: 'drop', item: name })),
    ];
}

/** @param {Page} page */
export function attachHud(page) {
    const { session, orders } = page;
    const act = byId('act', HTMLButtonElement);
    let learnt = false;

    session.on('frame', () => {
        byId('hud').hidden = !session.player;
        byId('hint').hidden = !session.player || learnt;
    });
    orders.addEventListener('order', () => (learnt = true));
    act.onclick = () => orders.actOn(orders.partner);

    keepShowing('gauges', page, () => {
        return [session.player?.gauges.slice(0, mostGauges).map((gauge, index) => gaugeOf(gauge, index === 0))];
    });
    keepShowing('slots', page, () => orders.slots.map((slot, index) => slotOf(page, slot, index)));
    keepShowing('act', page, () => {
        const { partner } = orders;
        const deed = orders.deedFor(partner);
        act.disabled = !deed;
        return [
            element('kbd', {}, 'E'),
            ' ',
            partner && deed ? `${deedTitles[deed]}: ${session.nameOf(partner)}` : 'Nothing near',
        ];
    });
    keepShowing('bag', page, () => {
        const items = session.player?.items ?? [];
        if (items.length === 0) return [element('p.faint', {}, 'You carry nothing.')];
        return [
            rowsOf(
                'Carried',
                items.map((item) => bagRowOf(page, item)),
            ),
        ];
    });
}
