// Shows what has just happened: blows, numbers and speech. They age with the world's time, so a pause holds them.

import { colourOf } from '../art/looks.js';
import { css, ink } from '../art/paint.js';
import { amountOf } from '../wording.js';
import { ring, trace } from './pen.js';

/** @import { GameEvent, Spot } from '../protocol.js' */
/** @import { Pen } from './pen.js' */
/** @import { Scene } from './scene.js' */
/**
 * @typedef {object} Flash
 * @property {'number' | 'speech' | 'beam' | 'burst'} sort
 * @property {import('../protocol.js').Id} actor
 * @property {Spot} place Where the actor was, in case it goes.
 * @property {import('../protocol.js').Id} [other]
 * @property {string} words
 * @property {string} colour
 * @property {number} born In seconds of the world's time.
 * @property {number} lasts
 * @property {number} count Equal numbers of one tick, as from the stacks of an effect, are shown once.
 * @property {number} row Numbers that come together start one below another.
 */

/** @typedef {{across: number, width: number, top: number, bottom: number}} Bubble */

const mostFlashes = 150;
const [lettersInLine, mostLines] = [30, 5];

/**
 * @param {GameEvent} event
 * @param {boolean} mine
 * @returns {[Flash['sort'], lasts: number, colour: string, words?: string][]}
 */
function flashesOf({ type, name = '', amount = 0, text = '', other }, mine) {
    switch (type) {
        case 'damaged':
            return [
                [
                    'number',
                    1.1,
                    name ? css(colourOf(name), 25) : mine ? '#ff9078' : '#fff3d0',
                    amount > 0 ? `−${amountOf(amount)}` : '0',
                ],
            ];
        case 'healed':
            return amount >= 0.5 ? [['number', 1.1, '#a4f08e', `+${amountOf(amount)}`]] : [];
        case 'said':
            return [['speech', 3 + Math.min(text.length, 150) / 20, '#f5f1e6', text]];
        case 'used':
            return other ? [['beam', 0.3, css(colourOf(name), 28)]] : [];
        case 'died':
            return [['burst', 0.5, '#f5f1e6']];
        case 'item_gained':
            return mine ? [['number', 1.8, '#f2c94c', `+${amount} ${name}`]] : [];
        default:
            return [];
    }
}

/** @param {string} words */
function linesOf(words) {
    const lines = words.match(new RegExp(`\\S.{0,${lettersInLine - 1}}(?=\\s|$)|\\S{1,${lettersInLine}}`, 'gu')) ?? [];
    return lines.length > mostLines ? [...lines.slice(0, mostLines - 1), '…'] : lines;
}

/**
 * @param {Pen} pen
 * @param {string} words
 * @param {Spot} mouth
 * @param {number} room The pane's width.
 * @param {Bubble[]} bubbles Those already drawn. It goes above any that it would cover, and joins them.
 */
function drawSpeech(pen, words, [x, y], room, bubbles) {
    const { brush, density } = pen;
    pen.font(12);
    const lines = linesOf(words);
    const width = Math.max(0, ...lines.map((line) => brush.measureText(line).width)) + 18 * density;
    const height = (15 * lines.length + 10) * density;
    const across = Math.max(width / 2 + 2, Math.min(room - width / 2 - 2, x));
    let bottom = y - 8 * density;
    for (const other of bubbles) {
        const beside = 2 * Math.abs(across - other.across) > width + other.width;
        if (!beside && bottom > other.top && bottom - height < other.bottom) bottom = other.top - 9 * density;
    }
    bottom = Math.max(height + 2, bottom);
    bubbles.push({ across, width, top: bottom - height, bottom });
    pen.plate([across, bottom - height / 2], width + 3 * density, height + 3 * density, ink);
    pen.plate([across, bottom - height / 2], width, height, '#f5f1e6');
    brush.fill(
        trace(new Path2D(), [
            [x - 6 * density, bottom - 1],
            [x, bottom + 7 * density],
            [x + 6 * density, bottom - 1],
        ]),
    );
    brush.fillStyle = ink;
    lines.forEach((line, row) => brush.fillText(line, across, bottom - height + (13 + 15 * row) * density));
}

export class Flashes {
    /** @type {Flash[]} */
    #flashes = [];

    /** @param {import('../session.js').Session} session */
    constructor(session) {
        let level = '';
        let before = session.sightings;
        session.on('frame', (frame) => {
            const seconds = session.game?.tickSeconds ?? 0;
            const stale = session.jumped || frame.level !== level;
            this.#flashes = stale ? [] : this.#flashes.filter(({ born, lasts }) => born + lasts > frame.tick * seconds);
            for (const event of frame.events.slice(-mostFlashes)) {
                for (const [sort, lasts, colour, words = ''] of flashesOf(event, event.actor === frame.player?.id)) {
                    const actor = session.actor(event.actor) ?? before[0]?.actors.find(({ id }) => id === event.actor);
                    if (!actor) continue;
                    const born = event.tick * seconds;
                    this.#add({
                        sort,
                        actor: actor.id,
                        place: [actor.x, actor.y],
                        other: event.other,
                        words,
                        colour,
                        born,
                        lasts,
                        count: 1,
                        row: 0,
                    });
                }
            }
            this.#flashes = this.#flashes.slice(-mostFlashes);
            [level, before] = [frame.level, session.sightings];
        });
    }

    /**
     * @param {Pen} pen
     * @param {Scene} scene
     */
    draw(pen, scene) {
        const { camera } = scene;
        const unit = camera.unitPixels * pen.density;
        /** @type {Bubble[]} */
        const bubbles = [];
        for (const flash of this.#flashes) {
            const age = Math.max(0, scene.now - flash.born) / flash.lasts;
            if (age >= 1) continue;
            const figure = scene.figure(flash.actor);
            const [x, y] = figure ? [figure.x, figure.y] : camera.pixelOf(...flash.place);
            if (x < 0 || y < 0 || x > camera.width || y > camera.height) continue;
            pen.brush.globalAlpha = Math.min(1, (1 - age) * (flash.sort === 'speech' ? 20 : 3));
            const other = scene.pixelOf(flash.other);
            if (flash.sort === 'speech') {
                drawSpeech(pen, flash.words, [x, figure?.top ?? y - unit], camera.width, bubbles);
            } else if (flash.sort === 'number' && camera.unitPixels >= 12) {
                pen.font(14);
                const words = flash.count > 1 ? `${flash.words} ×${flash.count}` : flash.words;
                const aside = Math.max(0.75 * unit, pen.brush.measureText(words).width / 2 + 0.35 * unit);
                pen.text(words, x + aside, y + (15 * flash.row - 4 - 24 * age) * pen.density, flash.colour);
            } else if (flash.sort === 'burst') {
                pen.stroke(ring(new Path2D(), [x, y], unit * (0.3 + 0.5 * age)), flash.colour, 2, [2, 7]);
            } else if (flash.sort === 'beam' && other) {
                /** @type {(share: number) => Spot} */
                const along = (share) => [x + (other[0] - x) * share, y + (other[1] - y) * share];
                pen.stroke(trace(new Path2D(), [along(0.3 + 0.4 * age), along(0.85)]), flash.colour, 3);
            }
        }
        pen.brush.globalAlpha = 1;
    }

    /** @param {Flash} flash */
    #add(flash) {
        const alike = this.#flashes.filter(({ actor, sort }) => actor === flash.actor && sort === flash.sort);
        const twin = alike.find(
            ({ born, words, colour }) => born === flash.born && words === flash.words && colour === flash.colour,
        );
        if (twin && flash.sort === 'number') {
            ++twin.count;
            return;
        }
        if (flash.sort === 'speech') this.#flashes = this.#flashes.filter((other) => !alike.includes(other));
        this.#flashes.push({ ...flash, row: alike.filter(({ born }) => flash.born - born < 0.4).length % 5 });
    }
}
