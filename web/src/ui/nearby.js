// Who is near, in words: a way to every actor without the pointer.

import { portraitOf } from '../art/sprites.js';
import { flag } from '../protocol.js';
import { amountOf } from '../wording.js';
import { element } from './dom.js';
import { keepShowing } from './panel.js';

/** Things are counted apart, so that a floor full of them hides no creature. */
const [mostCreatures, mostThings] = [16, 10];

/** @param {import('../protocol.js').Actor} actor */
function conditionOf({ status, flags, vital, maxVital }) {
    if (status === 'inert') return flags & flag.holdsItems ? 'has loot' : '';
    const note = status === 'down' ? 'down · ' : flags & flag.awake ? '' : 'hibernates · ';
    return `${note}${amountOf(vital)} / ${amountOf(maxVital)}`;
}

/** @param {import('../main.js').Page} page */
export function attachNearby(page) {
    const { session, viewpoint, orders } = page;
    keepShowing('nearby', page, () => {
        /** @param {import('../protocol.js').Actor} actor */
        const isCreature = ({ kind, was }) => was < 0 && session.look(kind).creature;
        /** @param {import('../protocol.js').Actor} actor */
        const rank = (actor) => (actor.id === session.frame?.player?.id ? 0 : isCreature(actor) ? 1 : 2);
        // By id within a rank, so that rows do not change places under the pointer.
        const actors = [
            ...orders.nearest(mostCreatures, isCreature),
            ...orders.nearest(mostThings, (actor) => !isCreature(actor)),
        ]
            .map(({ actor }) => actor)
            .sort((a, b) => rank(a) - rank(b) || a.id - b.id);
        if (actors.length === 0) return [element('p.faint', {}, 'Nobody is in view.')];
        return [
            element(
                'ul',
                {},
                actors.map((actor) =>
                    element(
                        'li',
                        {},
                        element(
                            'button',
                            {
                                'aria-current': String(actor.id === viewpoint.selected),
                                click: () => viewpoint.select(actor.id),
                            },
                            element('img', { src: portraitOf(session.look(actor.kind)), alt: '' }),
                            element(
                                'span.name',
                                {},
                                session.nameOf(actor),
                                actor.id === session.frame?.player?.id && ' (you)',
                            ),
                            ' ',
                            element('span.faint', {}, conditionOf(actor)),
                        ),
                    ),
                ),
            ),
        ];
    });
}
