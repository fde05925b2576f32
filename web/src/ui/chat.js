// Speaking, and the last few things that were said.

import { byId, element, show } from './dom.js';

const [mostLines, lineSeconds] = [4, 20];

/** @param {import('../main.js').Page} page */
export function attachChat({ session, orders }) {
    const [form, input] = [byId('chat'), byId('words', HTMLInputElement)];
    /** @type {{tick: number, who: string, text: string}[]} */
    let lines = [];

    function close() {
        form.hidden = true;
        byId('world').focus();
    }

    /** @param {string} text */
    function say(text) {
        if (text.trim()) orders.give({ do: 'say', text });
        input.value = '';
        close();
    }

    function open() {
        if (!session.player) return;
        const { partner } = orders;
        const topics = partner ? session.kind(partner.kind).phrases : [];
        show(
            byId('topics'),
            topics.map((topic) => element('button', { type: 'button', click: () => say(topic) }, topic)),
        );
        form.hidden = false;
        input.focus();
    }

    byId('say').onclick = open;
    orders.addEventListener('talk', open);
    form.onsubmit = (event) => {
        event.preventDefault();
        say(input.value);
    };
    form.onkeydown = ({ key }) => {
        if (key === 'Escape') close();
    };
    session.on('frame', ({ tick, events }) => {
        const oldest = tick - lineSeconds / (session.game?.tickSeconds ?? 1);
        const kept = lines.filter((line) => line.tick >= oldest && line.tick <= tick);
        const said = events.filter(({ type }) => type === 'said');
        if (said.length === 0 && kept.length === lines.length) return;
        lines = [
            ...kept,
            ...said.map((event) => ({
                tick: event.tick,
                who: session.playerOf(event.actor) ?? event.kind,
                text: event.text ?? '',
            })),
        ].slice(-mostLines);
        show(
            byId('heard'),
            lines.map(({ who, text }) => element('li', {}, element('b', {}, `${who}: `), text)),
        );
    });
}
