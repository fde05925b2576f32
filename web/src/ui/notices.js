// Messages over the world: mistakes with their lines, refusals, and the state of play.

import { durationOf, refusalOf } from '../wording.js';
import { byId, element, show } from './dom.js';

/** @import { Finding } from '../protocol.js' */

const [toastMs, mostFindings] = [3500, 50];
let toastTimer = 0;

/**
 * Shows a line for a moment.
 * @param {string} text
 */
export function toast(text) {
    const line = byId('toast');
    [line.textContent, line.hidden] = [text, false];
    clearTimeout(toastTimer);
    toastTimer = setTimeout(() => (line.hidden = true), toastMs);
}

/** @param {Finding} finding */
function findingOf({ severity, message, hint, file, line, column, width, excerpt }) {
    const letters = [...excerpt];
    const [from, to] = column > 0 ? [column - 1, column - 1 + Math.max(1, width)] : [0, 0];
    const place = [file, line, line && column].filter(Boolean).join(':');
    return element(
        'li',
        {},
        element('p', {}, place && element('code', {}, `${place}: `), element('b', {}, `${severity}: `), message),
        excerpt &&
            element(
                'pre',
                {},
                letters.slice(0, from).join(''),
                element('mark', {}, letters.slice(from, to).join('')),
                letters.slice(to).join(''),
            ),
        hint && element('p.faint', {}, hint),
    );
}

/**
 * Shows them until they are dismissed or replaced. With none, it clears what was shown.
 * @param {string} title
 * @param {Finding[]} findings
 * @param {string} [evidence]
 */
function report(title, findings, evidence) {
    const panel = byId('findings');
    panel.hidden = findings.length === 0;
    panel.classList.toggle(
        'bad',
        findings.some(({ severity }) => severity === 'error'),
    );
    show(
        panel,
        element('button', { click: () => (panel.hidden = true) }, 'Dismiss'),
        element('h2', {}, title),
        element('ul', {}, findings.slice(0, mostFindings).map(findingOf)),
        findings.length > mostFindings && element('p', {}, `And ${findings.length - mostFindings} more.`),
        evidence && element('pre', {}, evidence),
    );
}

/** @param {import('../session.js').Session} session */
function stateOf({ frame, game }) {
    const { time, player, tick = 0 } = frame ?? {};
    const wait = player?.returnsIn === undefined ? '' : durationOf(player.returnsIn * (game?.tickSeconds ?? 0));
    if (game?.role === 'viewer') return 'You are watching, and cannot act.';
    if (time?.fixed && tick >= time.last) return 'The scenario ends here.';
    if (time && !time.fixed && tick < time.last) {
        return `In the past. ${time.paused ? 'Run to see it again, or act' : 'Act'} to change it.`;
    }
    if (time?.paused) return 'Paused. Press Space to run.';
    if (player?.status === 'dead') return wait ? `You died. Back in ${wait}.` : 'You died.';
    return player?.status === 'down' ? `You are down.${wait && ` Up in ${wait}.`}` : '';
}

/** @param {import('../main.js').Page} page */
export function attachNotices({ session }) {
    session.on('reloaded', ({ ok, findings }) => {
        report(ok ? 'Reloaded, with these notes' : 'Not reloaded. The game goes on as it was.', findings);
        if (ok) toast('Reloaded.');
    });
    session.on('source', ({ what, name, findings, evidence }) => {
        report(
            what === 'scenario' ? `The scenario ${name} failed` : `Opened ${name}, with these notes`,
            findings,
            evidence,
        );
    });
    session.on('failed', ({ request, fatal, findings }) => {
        if (fatal) return;
        if (findings.length === 1 && !findings[0].file && !findings[0].hint) toast(findings[0].message);
        else report(`Could not ${request}`, findings);
    });
    session.on('frame', ({ events, player }) => {
        const state = stateOf(session);
        byId('state').hidden = !state;
        show(byId('state'), state);
        for (const { type, actor, name, otherKind, text = '' } of events) {
            // In a game that brings the dead back at once, nothing else would say so.
            if (type === 'died' && actor === player?.id && otherKind) toast(`You were killed by ${otherKind}.`);
            if (type === 'fault') toast(`A script went wrong: ${text}`);
            // Walking into a wall speaks for itself.
            if (type === 'refused' && actor === player?.id && text !== 'blocked') {
                toast(`${name || 'You cannot'}: ${refusalOf(text)}`);
            }
        }
    });
}
