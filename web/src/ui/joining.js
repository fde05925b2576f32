// Getting in and staying in: the token, and what is said when the line is lost.

import { byId } from './dom.js';

/** A token in the address is moved to this tab's storage, so that it is not left on the screen or in the history. */
function takeAddress() {
    const given = new URLSearchParams(location.hash.slice(1));
    const token = given.get('token');
    if (token) {
        sessionStorage.setItem('token', token);
        given.delete('token');
        history.replaceState(null, '', `${location.pathname}${String(given) && `#${given}`}`);
    }
    return given.get('level') ?? undefined;
}

/** @param {import('../main.js').Page} page */
export function join({ session }) {
    const [banner, dialog, input] = [
        byId('connection'),
        byId('join', HTMLDialogElement),
        byId('token', HTMLInputElement),
    ];

    /** @param {string} text */
    function warn(text) {
        banner.hidden = !text;
        if (banner.textContent !== text) banner.textContent = text;
    }

    function dial() {
        const level = takeAddress();
        warn('Connecting…');
        session.open({ do: 'hello', token: sessionStorage.getItem('token') ?? undefined, level });
    }

    session.on('frame', () => warn(''));
    session.on('lost', () => warn('The connection to Mobwright is lost. Is it still running? Trying again…'));
    session.on('failed', ({ fatal, findings }) => {
        if (!fatal) return;
        const reason = findings.map(({ message }) => message).join(' ');
        const tried = sessionStorage.getItem('token');
        warn(tried || findings[0]?.code !== 'bad_token' ? `Disconnected: ${reason}` : '');
        if (findings[0]?.code !== 'bad_token' && !tried) return;
        byId('refusal').textContent = tried ? `You were turned away: ${reason}` : '';
        input.value = findings[0]?.code === 'bad_token' ? '' : (tried ?? '');
        if (!dialog.open) dialog.showModal();
    });
    dialog.oncancel = (event) => event.preventDefault();
    byId('join-form').onsubmit = () => {
        sessionStorage.setItem('token', input.value.trim());
        dial();
    };
    addEventListener('hashchange', () => {
        dialog.close();
        dial();
    });
    dial();
}
