// The bar at the top: what is being played, the level, the camera and the overlays.

import { byId, element, offer, show } from './dom.js';

/** @type {{name: import('../viewpoint.js').Overlay, title: string, key: string, means: string}[]} */
export const overlays = [
    { name: 'targets', title: 'Targets', key: 'T', means: 'Who targets whom' },
    { name: 'sight', title: 'Sight', key: 'V', means: 'Fields of view; select an actor for its own' },
    { name: 'noise', title: 'Noise', key: 'N', means: 'Who heard a noise, and from whom' },
    { name: 'paths', title: 'Paths', key: 'P', means: 'The way ahead' },
    { name: 'sleep', title: 'Sleep', key: 'H', means: 'Who hibernates' },
    { name: 'owners', title: 'Owners', key: 'O', means: 'Who owns whom' },
];

/** @param {import('../main.js').Page} page */
export function attachToolbar({ session, viewpoint }) {
    const levels = byId('level', HTMLSelectElement);
    const follow = byId('follow', HTMLButtonElement);
    let shown = '';

    function update() {
        follow.setAttribute('aria-pressed', String(viewpoint.leader !== 0));
        show(
            byId('overlays'),
            overlays.map(({ name, title, key, means }) =>
                element(
                    'button',
                    {
                        'aria-label': title,
                        'aria-pressed': String(viewpoint.overlays.has(name)),
                        title: `${means} (${key})`,
                        click: () => viewpoint.toggle(name),
                    },
                    title,
                ),
            ),
        );
        show(
            byId('legend'),
            overlays
                .filter(({ name }) => viewpoint.overlays.has(name))
                .map(({ name, means }) => element('li', {}, element(`span.${name}`, { 'aria-hidden': 'true' }), means)),
        );
    }

    session.on('game', (game) => {
        byId('title').textContent = game.name || 'Mobwright';
        document.title = game.name ? `${game.name} · Mobwright` : 'Mobwright';
        offer(levels, game.levels);
        levels.disabled = byId('overlays').hidden = game.role === 'player';
        shown = '';
    });
    session.on('source', ({ what, name }) => {
        byId('source').hidden = what === 'game';
        byId('source').textContent = byId('source').title = `${what}: ${name}`;
    });
    session.on('frame', ({ level, panes, player }) => {
        const now = JSON.stringify([level, player?.id, panes.map(({ title }) => title)]);
        if (now === shown) return;
        shown = now;
        levels.value = level;
        follow.disabled = !player;
        byId('panes').style.setProperty('--columns', String(viewpoint.camera.columns));
        show(
            byId('panes'),
            panes.length > 1 && panes.map(({ title }) => element('div', {}, element('h2.banner', {}, title))),
        );
        update();
    });
    viewpoint.addEventListener('change', update);
    levels.onchange = () => {
        // A server shows a viewer one level for as long as it is connected, so it must join anew.
        if (session.game?.role === 'viewer') location.hash = String(new URLSearchParams({ level: levels.value }));
        else viewpoint.visit(levels.value);
    };
    byId('zoom-in').onclick = () => viewpoint.zoom(1.25);
    byId('zoom-out').onclick = () => viewpoint.zoom(0.8);
    byId('fit').onclick = () => viewpoint.fit();
    follow.onclick = () => (viewpoint.followed === 'player' ? viewpoint.pan(0, 0) : viewpoint.follow('player'));
    update();
}
