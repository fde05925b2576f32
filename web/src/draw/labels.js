// Writes beside actors: their names, their effects and stacks, what they cast, and whether they can be looted.

import { colourOf } from '../art/looks.js';
import { css, ink } from '../art/paint.js';
import { flag } from '../protocol.js';

/** @import { Actor, Id } from '../protocol.js' */
/** @import { Session } from '../session.js' */
/** @import { Pen } from './pen.js' */
/** @import { Scene } from './scene.js' */
/** @typedef {[words: string, colour: string, filled?: number]} Chip */
/** @typedef {{x: number, y: number, width: number, height: number}} Patch Around its middle. */

/** With more creatures than this on the screen, or smaller ones, only those that matter to the user are labelled. */
const [mostLabelled, smallestLabelled] = [120, 22];
const [mostEffects, mostNudges] = [3, 3];

/** @type {(a: Patch, b: Patch) => boolean} */
const overlap = (a, b) =>
    2 * Math.abs(a.x - b.x) < a.width + b.width - 1 && 2 * Math.abs(a.y - b.y) < a.height + b.height - 1;

/**
 * @param {Session} session
 * @param {Actor} actor
 * @returns {Chip[]} From the bottom. The effects that its kind is born with are left to the inspector.
 */
function chipsOf(session, actor) {
    const born = session.kind(actor.kind).effects;
    const effects = actor.effects.filter(({ name }) => !born.includes(session.word(name)));
    /** @type {Chip[]} */
    const chips = effects.slice(0, mostEffects).map(({ name, stacks }) => {
        const word = session.word(name);
        return [stacks > 1 ? `${word} ×${stacks}` : word, css([colourOf(word)[0], 60, 74])];
    });
    if (effects.length > mostEffects) chips.push([`+${effects.length - mostEffects}`, '#c9ced4']);
    if (actor.status === 'down') chips.unshift(['down', '#f5f1e6']);
    if (actor.was >= 0 && actor.flags & flag.holdsItems) chips.push(['loot', '#f2c94c']);
    if (actor.cast) chips.push([`${session.word(actor.cast)}…`, '#ffb347', actor.castProgress]);
    return chips;
}

/**
 * @param {Pen} pen
 * @param {Chip} chip
 * @param {Patch} patch
 */
function drawChip(pen, [words, colour, filled = 1], { x, y, width, height }) {
    const [wide, tall] = [width - 2 * pen.density, height - 2 * pen.density];
    pen.plate([x, y], width, height, ink);
    if (filled < 1) pen.plate([x, y], wide, tall, '#e8e6dc');
    pen.plate([x - (wide * (1 - filled)) / 2, y], wide * filled, tall, colour);
    pen.brush.fillStyle = ink;
    pen.brush.fillText(words, x, y + pen.density / 2);
}

/**
 * Chips move up out of each other's way, and a name is left out where it would cover someone.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Id[]} notable They are labelled at any size.
 */
export function drawLabels(pen, { session, camera, figures }, notable) {
    const beings = figures.filter(({ look }) => look.creature);
    const roomy = beings.length <= mostLabelled && camera.unitPixels >= smallestLabelled;
    const labelled = figures.filter(({ actor, look }) => (roomy && look.creature) || notable.includes(actor.id));
    const bodies = labelled.map(({ x, y, size }) => ({ x, y: y - 0.15 * size, width: 0.6 * size, height: 0.6 * size }));
    /** @type {Patch[]} */
    const taken = [];
    const height = 16 * pen.density;
    pen.font(10.5);

    for (const figure of labelled) {
        for (const chip of chipsOf(session, figure.actor)) {
            const width = pen.brush.measureText(chip[0]).width + 12 * pen.density;
            const patch = { x: figure.x, y: figure.top - height / 2, width, height };
            for (let n = 0; n < mostNudges && taken.some((other) => overlap(patch, other)); ++n) patch.y -= height;
            drawChip(pen, chip, patch);
            taken.push(patch);
            figure.top = patch.y - height / 2;
        }
    }
    for (const { actor, x, feet } of labelled) {
        const wanted = notable.includes(actor.id);
        if (actor.id === session.frame?.player?.id ? !session.playerOf(actor.id) : actor.was >= 0 && !wanted) continue;
        const name = session.nameOf(actor);
        const patch = {
            x,
            y: feet + 0.8 * height,
            width: pen.brush.measureText(name).width + height / 2,
            height: 0.7 * height,
        };
        if (!wanted && [...taken, ...bodies].some((other) => overlap(patch, other))) continue;
        pen.text(name, x, patch.y, '#f5f1e6');
        taken.push(patch);
    }
}
