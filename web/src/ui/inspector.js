// All about the selected actor, and the answers of `why`.

import { portraitOf } from '../art/sprites.js';
import { amountOf, deedTitles, durationOf } from '../wording.js';
import { element } from './dom.js';
import { gaugeOf, keepShowing, rowsOf } from './panel.js';

/** @import { Answer, Details, Setting } from '../protocol.js' */
/** @import { Page } from '../main.js' */

const questionTitles = { waiting: 'What it waits for', sleep: 'Why it sleeps or not', death: 'How it died' };

/** @param {Setting[]} settings */
const listOf = (settings) => settings.map(({ name, value }) => `${name} ${value}`).join(', ');

/** @param {{answer: string, reasons: string[]}} explanation */
function answerOf({ answer, reasons }) {
    return element(
        'div.answer',
        {},
        answer,
        element(
            'ul',
            {},
            reasons.map((reason) => element('li', {}, reason)),
        ),
    );
}

/**
 * @param {Page} page
 * @param {Details} details
 */
function headOf({ session, viewpoint }, details) {
    const actor = session.actor(details.id, viewpoint.pane);
    const kind = session.game?.kinds.findIndex(({ name }) => name === details.kind) ?? 0;
    const status = details.status === 'inert' ? '' : `${details.status}, life ${details.life} · `;
    return element(
        'div.portrait',
        {},
        element('img', { src: portraitOf(session.look(kind)), alt: '' }),
        element(
            'div',
            {},
            element(
                'h2',
                {},
                actor ? session.nameOf(actor) : details.kind,
                session.sightings.length > 1 &&
                    element('small.faint', {}, ` as ${session.sightings[viewpoint.pane]?.pane.title} has it`),
            ),
            element(
                'p.faint',
                {},
                status,
                details.awake ? '' : 'hibernates · ',
                details.at
                    .slice(0, 2)
                    .map((part) => part.toFixed(1))
                    .join(', '),
            ),
            actor &&
                actor.status !== 'inert' &&
                gaugeOf({ name: session.kind(kind).vital, value: actor.vital, max: actor.maxVital }, true),
        ),
    );
}

/**
 * @param {Page} page
 * @param {Details} details
 */
function actionsOf({ session, viewpoint, orders }, { id, status }) {
    const actor = session.actor(id);
    const deed = orders.deedFor(actor);
    const watched = viewpoint.followed === id;
    return element(
        'div.actions',
        {},
        deed && element('button.main', { click: () => orders.actOn(actor) }, deedTitles[deed]),
        element(
            'button',
            {
                title: 'The camera follows it',
                'aria-pressed': String(watched),
                click: () => viewpoint.follow(watched ? 'player' : id),
            },
            'Watch',
        ),
        session.designs &&
            id !== session.player?.id && [
                status === 'alive' &&
                    element('button', { click: () => session.send({ do: 'possess', actor: id }) }, 'Play as'),
                element('button', { click: () => session.send({ do: 'remove', actor: id }) }, 'Remove'),
            ],
    );
}

/**
 * @param {Details} details
 * @param {(ticks: number) => string} span
 */
function stateOf({ state, script, waits }, span) {
    return element(
        'div',
        { hidden: !state },
        rowsOf('State', [[element('b', {}, state), waits === undefined ? 'at rest' : `goes on in ${span(waits)}`]]),
        script &&
            element(
                'p.script',
                {},
                element('code.faint', {}, `${script.file}:${script.line}`),
                element('code', {}, script.text.trim()),
            ),
    );
}

/**
 * @param {Page} page
 * @param {Details} details
 * @param {Answer | undefined} answer The last that was asked for.
 */
function questionsOf({ session }, { id, stats, abilities, status }, answer) {
    const designer = session.game?.role === 'designer';
    /** @type {(question: 'stat' | 'use' | 'move', name: string, label: string, value?: string) => HTMLElement} */
    const row = (question, name, label, value = '') =>
        element(
            'div',
            {},
            element(
                'ul.rows',
                {},
                element(
                    'li',
                    {},
                    element('span', {}, label),
                    ' ',
                    value,
                    ' ',
                    designer &&
                        element(
                            'button.link',
                            {
                                'aria-label': `Why: ${label}`,
                                click: () =>
                                    session.send({
                                        do: 'why',
                                        actor: id,
                                        question,
                                        name,
                                        other: session.frame?.details?.target?.id,
                                    }),
                            },
                            'why?',
                        ),
                ),
            ),
            answer?.actor === id && answer.question === question && answer.name === name && answerOf(answer),
        );
    return [
        element(
            'section',
            { hidden: status === 'inert' || !designer },
            element('h3', {}, 'What it can do'),
            row('move', '', 'move'),
            abilities.map((name) => row('use', name, name)),
        ),
        element(
            'section',
            { hidden: stats.length === 0 },
            element('h3', {}, 'Stats'),
            stats.map(({ name, value }) => row('stat', name, name, value)),
        ),
    ];
}

/** @param {Page} page */
export function attachInspector(page) {
    const { session, viewpoint } = page;
    /** @type {Answer | undefined} */
    let answer;
    /** @param {number} ticks */
    const span = (ticks) => durationOf(ticks * (session.game?.tickSeconds ?? 0));
    /** @param {{id: number, kind: string}} other */
    const link = ({ id, kind }) =>
        element('button.link', { click: () => viewpoint.select(id) }, session.playerOf(id) ?? kind);

    const update = keepShowing('inspector', page, () => {
        const details = session.frame?.details;
        if (!viewpoint.selected)
            return [element('p.faint', {}, 'Click an actor, or press Q, to see what goes on inside it.')];
        if (!details) return [element('p.faint', {}, 'It is not in the world at this tick.')];
        const { target, master } = details;
        return [
            headOf(page, details),
            actionsOf(page, details),
            session.game?.role !== 'player' && stateOf(details, span),
            rowsOf('Others', [
                ...(target ? [['target', link(target)]] : []),
                ...(master ? [['master', link(master)]] : []),
            ]),
            rowsOf(
                'Effects',
                details.effects.map(({ name, ticksLeft, paused, vars }) => [
                    [name, vars.length > 0 && element('span.faint', {}, ` (${listOf(vars)})`)],
                    paused ? 'paused' : ticksLeft === undefined ? 'no limit' : `${span(ticksLeft)} left`,
                ]),
            ),
            rowsOf(
                'Timers',
                details.timers.map((timer) => [timer.message, listOf(timer.arguments), `in ${span(timer.ticksLeft)}`]),
            ),
            rowsOf(
                'Threat',
                details.threats.map((threat) => [link(threat), amountOf(threat.amount)]),
            ),
            rowsOf(
                'Items',
                details.items.map(({ name, count, worn }) => [name, worn ? 'worn' : '', `× ${count}`]),
            ),
            element(
                'div',
                {},
                details.why.map((why) => [element('h3', {}, questionTitles[why.question]), answerOf(why)]),
            ),
            rowsOf(
                'Vars',
                details.vars.map(({ name, value }) => [name, value]),
            ),
            questionsOf(page, details, answer),
            element(
                'p.tags',
                { 'aria-label': 'Tags' },
                details.tags.map((tag) => element('span.chip', {}, tag)),
            ),
        ];
    });
    session.on('answer', (latest) => {
        answer = latest;
        update();
    });
}
