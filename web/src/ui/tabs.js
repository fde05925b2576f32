// The tabs of the side panel.

import { byId } from './dom.js';

/** @param {import('../main.js').Page} page */
export function attachTabs({ session, viewpoint }) {
    const tabs = [...byId('tabs').querySelectorAll('button')];

    /** @param {HTMLButtonElement} chosen */
    function open(chosen) {
        for (const tab of tabs) {
            tab.setAttribute('aria-selected', String(tab === chosen));
            tab.tabIndex = tab === chosen ? 0 : -1;
            byId(tab.getAttribute('aria-controls') ?? '').hidden = tab !== chosen;
        }
        viewpoint.changed();
    }

    for (const tab of tabs) {
        tab.onclick = () => open(tab);
        tab.onkeydown = ({ key }) => {
            const step = key === 'ArrowRight' ? 1 : key === 'ArrowLeft' ? -1 : 0;
            const offered = tabs.filter(({ hidden }) => !hidden);
            const next = step ? offered.at((offered.indexOf(tab) + step) % offered.length) : undefined;
            next?.focus();
            next?.click();
        };
    }
    viewpoint.addEventListener('select', () => {
        // The tools act on the selected actor, so they stay open.
        if (!byId('tools').hidden) return;
        const hadFocus = byId('nearby').contains(document.activeElement);
        open(tabs[viewpoint.selected ? 1 : 0]);
        if (hadFocus) byId('world').focus();
    });
    session.on('frame', () => {
        byId('bag-tab').hidden = !session.player;
        byId('tools-tab').hidden = session.game?.role !== 'designer';
        if (tabs.some((tab) => tab.hidden && tab.tabIndex === 0)) open(tabs[0]);
    });
    open(tabs[0]);
}
