// A designer's tools: changes by hand, restarts, scenarios and files.

import { bytesOf } from '../protocol.js';
import { byId, offer } from './dom.js';
import { toast } from './notices.js';
import { keepShowing } from './panel.js';

/** @param {string} id */
const list = (id) => byId(id, HTMLSelectElement);

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function base64Of(file) {
    return new Promise((resolve, reject) => {
        const reader = new FileReader();
        reader.onload = () => resolve(String(reader.result).split('base64,')[1] ?? '');
        reader.onerror = () => reject(reader.error);
        reader.readAsDataURL(file);
    });
}

/** @param {import('../session.js').Session} session */
function attachFiles(session) {
    const picker = byId('file', HTMLInputElement);
    byId('open').onclick = () => picker.click();
    picker.onchange = async () => {
        const [file] = picker.files ?? [];
        if (!file) return;
        try {
            session.send({ do: 'open', name: file.name, base64: await base64Of(file) });
        } catch {
            toast(`${file.name} could not be read.`);
        }
        picker.value = '';
    };
    byId('save').onclick = () => session.send({ do: 'save' });
    session.on('saved', ({ name, tick, bytes }, tail) => {
        const href = URL.createObjectURL(new Blob([bytesOf(tail, bytes).slice()]));
        Object.assign(document.createElement('a'), { href, download: name }).click();
        setTimeout(() => URL.revokeObjectURL(href), 60_000);
        toast(`Saved tick ${tick} as ${name}, among your downloads.`);
    });
}

/** @param {import('../main.js').Page} page */
export function attachTools(page) {
    const { session, viewpoint } = page;
    const level = () => session.frame?.level ?? '';
    /** @returns {{id: number, kind: string} | undefined} */
    const recipient = () => session.frame?.details ?? session.player;
    let difficulty = '';

    session.on('game', (game) => {
        offer(
            list('kind'),
            game.kinds
                .filter((kind) => !kind.abstract)
                .map(({ name }) => name)
                .sort(),
        );
        offer(list('effect'), game.effects.map(({ name }) => name).sort());
        offer(list('item'), [...game.items].sort());
        offer(list('difficulty'), game.difficulties);
        offer(list('scenario'), game.scenarios);
        byId('open-scenario', HTMLButtonElement).disabled = game.scenarios.length === 0;
    });
    session.on('frame', (frame) => {
        if (frame.difficulty !== difficulty) list('difficulty').value = difficulty = frame.difficulty;
    });
    keepShowing('recipient', page, () => {
        const whom = recipient();
        byId('by-hand', HTMLFieldSetElement).disabled = !session.designs;
        byId('apply', HTMLButtonElement).disabled = !whom || list('effect').disabled;
        byId('give', HTMLButtonElement).disabled = !whom || list('item').disabled;
        byId('bring').hidden = !session.player || session.player.level === level();
        return [whom ? `For the ${whom.kind}, or whoever you select.` : 'Select an actor to receive these.'];
    });

    byId('spawn').onclick = () => {
        const { camera } = viewpoint;
        const near = session.actor(recipient()?.id);
        const [x, y] = near ? [near.x + camera.unit, near.y] : [camera.x, camera.y];
        session.send({ do: 'spawn', kind: list('kind').value, level: level(), at: [x, y] });
    };
    byId('apply').onclick = () =>
        session.send({ do: 'apply', actor: recipient()?.id ?? 0, effect: list('effect').value });
    byId('give').onclick = () => session.send({ do: 'give', actor: recipient()?.id ?? 0, item: list('item').value });
    byId('bring').onclick = () => {
        session.send({ do: 'place', level: level() });
        viewpoint.follow('player');
    };
    byId('restart').onclick = () => session.send({ do: 'restart', difficulty: list('difficulty').value || undefined });
    byId('open-scenario').onclick = () => session.send({ do: 'scenario', name: list('scenario').value });
    attachFiles(session);
}
