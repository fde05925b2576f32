// Chooses how a kind looks, from its name, its tags and what it can do.

import { creatures } from './creatures.js';
import { colourWords, creatureWords, sizeWords, thingWords } from './lexicon.js';
import { things } from './things.js';

/** @typedef {import('../protocol.js').Kind} Kind */
/** @typedef {import('./lexicon.js').Entry} Entry */
/** @typedef {import('./paint.js').Colour} Colour */
/**
 * @typedef {object} Look
 * @property {string} shape The drawing's name.
 * @property {string} drawing
 * @property {Colour} colour
 * @property {number} size Against a person's.
 * @property {number} height As a share of its sprite's width.
 * @property {boolean} creature
 */

/** @type {Record<string, string>} */
const drawings = { ...creatures, ...things };
const low = 'slime rodent snake frog spider bird lizard fish chest lever nest orb sack bones stone'.split(' ');
const strangers = ['goblin', 'demon', 'slime', 'brute', 'lizard', 'eye'];

/** @param {string} text */
function hashOf(text) {
    let hash = 2166136261;
    for (const letter of text) hash = Math.imul(hash ^ letter.charCodeAt(0), 16777619) >>> 0;
    return hash >>> 8;
}

/**
 * The last first, since that is the noun in "giant rat".
 * @param {string} name
 */
const wordsOf = (name) =>
    name
        .toLowerCase()
        .split(/[^\p{L}]+/u)
        .reverse();

/**
 * @template {unknown[]} Row
 * @param {Row[]} rows Each ends with its words.
 * @param {string[]} words
 * @param {boolean} [endings] Whether "bullfrog" is a frog.
 * @returns {Row | undefined}
 */
function lookUp(rows, words, endings = false) {
    for (const word of words) {
        /** @param {string} known */
        const fits = (known) => word === known || (endings && known !== 'ant' && word.endsWith(known));
        const row = rows.find((each) => String(each.at(-1)).split(' ').some(fits));
        if (row) return row;
    }
    return undefined;
}

/**
 * @param {Kind} kind
 * @returns {Entry}
 */
function entryOf(kind) {
    const words = wordsOf(kind.name);
    const tags = kind.tags.flatMap(wordsOf);
    const person = kind.hooks.includes('chat');
    if (!kind.vital && !person) {
        if (kind.hooks.includes('land') || tags.includes('missile')) return ['orb', [190, 85, 58], 0.8, ''];
        return (
            lookUp(thingWords, words) ??
            lookUp(thingWords, words, true) ??
            lookUp(thingWords, tags) ?? [kind.hooks.includes('interact') ? 'lever' : 'stone', [30, 10, 50], 0.8, '']
        );
    }
    const hash = hashOf(kind.name);
    return (
        lookUp(creatureWords, words) ??
        lookUp(thingWords, words.slice(0, 1)) ??
        lookUp(creatureWords, words, true) ??
        lookUp(creatureWords, tags) ??
        (tags.includes('player') ? creatureWords[0] : undefined) ?? [
            person ? 'villager' : strangers[hash % strangers.length],
            [hash % 360, 42, 48],
            1,
            '',
        ]
    );
}

/**
 * @param {string} name Of an effect or an ability.
 * @returns {Colour}
 */
export function colourOf(name) {
    return lookUp(colourWords, wordsOf(name))?.[0] ?? [hashOf(name) % 360, 58, 58];
}

/**
 * @param {Kind} kind
 * @returns {Look}
 */
export function lookOf(kind) {
    const words = wordsOf(kind.name);
    const [shape, [hue, saturation, lightness], size, known] = entryOf(kind);
    // Kinds that share a drawing differ in colour.
    const shift = known.split(' ')[0] === kind.name ? 0 : (hashOf(kind.name) % 44) - 22;
    return {
        shape,
        drawing: drawings[shape],
        colour: lookUp(colourWords, words)?.[0] ?? [hue + shift, saturation, lightness + (shift % 8)],
        size: size * (lookUp(sizeWords, words)?.[0] ?? 1),
        height: low.includes(shape) ? 0.52 : 0.8,
        creature: shape in creatures,
    };
}
