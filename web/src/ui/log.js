// The log of events, with its filters.

import { clockOf, predicateOf, selfOf } from '../wording.js';
import { byId, element, offer, paced, show } from './dom.js';

/** @typedef {{event: import('../protocol.js').GameEvent, text: string}} Entry */

const [mostKept, mostShown] = [5000, 100];
const chatter = [
    'state_entered',
    'used',
    'healed',
    'slept',
    'woke',
    'target_changed',
    'item_lost',
    'emitted',
    'refused',
];

/** @param {string[]} types */
const oneOf =
    (...types) =>
    (/** @type {string} */ type) =>
        types.includes(type);

/** @type {Record<string, (type: string) => boolean>} */
const topics = {
    'Main events': (type) => !chatter.includes(type),
    Fighting: oneOf('damaged', 'healed', 'used', 'cast_started', 'cast_stopped', 'target_changed', 'fell', 'died'),
    Lives: oneOf('spawned', 'removed', 'died', 'fell', 'rose', 'arrived'),
    Effects: oneOf('effect_applied', 'effect_ended'),
    Items: oneOf('item_gained', 'item_lost', 'wore', 'took_off'),
    Speech: oneOf('said', 'emitted'),
    States: oneOf('state_entered', 'slept', 'woke'),
    Problems: oneOf('refused', 'fault'),
    Everything: () => true,
};

/** @param {import('../main.js').Page} page */
export function attachLog({ session, viewpoint }) {
    const topic = byId('topic', HTMLSelectElement);
    const search = byId('search', HTMLInputElement);
    const onlySelected = byId('only-selected', HTMLInputElement);
    /** @type {Entry[]} */
    let entries = [];
    /** @type {Entry[] | undefined} */
    let shown;

    /** @param {Entry} entry */
    function rowOf({ event: { tick, type }, text }) {
        const time = clockOf(tick * (session.game?.tickSeconds ?? 0));
        const click = () => session.send({ do: 'seek', tick });
        return element(
            'li',
            {},
            session.frame?.time
                ? element('button.link', { title: `Go back to tick ${tick}`, tabindex: '-1', click }, time)
                : element('span', {}, time),
            ' ',
            element('span', { class: type }, text),
        );
    }

    const update = paced(() => {
        const words = search.value.trim().toLowerCase();
        const { selected } = viewpoint;
        const latest = entries
            .filter(
                ({ event, text }) =>
                    topics[topic.value](event.type) &&
                    (!onlySelected.checked ||
                        event.actor === selected ||
                        (selected !== 0 && event.other === selected)) &&
                    (!words || event.type === words || text.toLowerCase().includes(words)),
            )
            .slice(-mostShown)
            .reverse();
        if (
            latest.length > 0 &&
            shown?.length === latest.length &&
            shown.every((entry, index) => entry === latest[index])
        )
            return;
        shown = latest;
        show(
            byId('log'),
            latest.length > 0
                ? latest.map(rowOf)
                : element('p.faint', {}, entries.length > 0 ? 'No such event yet.' : 'Nothing has happened here yet.'),
        );
    });

    offer(topic, Object.keys(topics));
    topic.onchange = () => {
        viewpoint.states = topics[topic.value]('state_entered');
        viewpoint.changed();
    };
    search.oninput = onlySelected.onchange = update;
    viewpoint.addEventListener('change', update);
    session.on('source', () => (entries = []));
    session.on('frame', ({ events, history }) => {
        if (history) entries = [];
        for (const event of history?.events ?? events) {
            const other =
                event.other === event.actor ? selfOf(event) : (session.playerOf(event.other) ?? event.otherKind ?? '');
            entries.push({
                event,
                text: `${session.playerOf(event.actor) ?? event.kind} ${predicateOf(event, other)}`,
            });
        }
        if (entries.length > 1.2 * mostKept) entries = entries.slice(-mostKept);
        if (history || events.length > 0) update();
    });
}
