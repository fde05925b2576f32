// Puts numbers, refusals and events into words.

/** @import { GameEvent } from './protocol.js' */

/** @param {number} amount */
export function amountOf(amount) {
    return String(Number(amount.toFixed(Math.abs(amount) < 10 ? 1 : 0)));
}

/**
 * As on a stopwatch: "1:05.3".
 * @param {number} seconds
 */
export function clockOf(seconds) {
    const tenths = Math.floor(seconds * 10 + 1e-6);
    return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, '0')}`;
}

/** @param {number} seconds */
export function durationOf(seconds) {
    return seconds >= 120
        ? `${amountOf(seconds / 60)} min`
        : `${seconds < 0.1 ? seconds.toFixed(2) : amountOf(seconds)} s`;
}

/** @type {Record<string, string | undefined>} */
const refusals = {
    alive: 'it is alive',
    blocked: 'the way is blocked',
    cancelled: 'something prevents it',
    casting: 'busy casting',
    controlled: 'not in control',
    cooldown: 'not ready yet',
    cost: 'cannot pay for it',
    down: 'knocked down',
    full: 'it stacks no further',
    gone: 'it is gone',
    lacks: 'does not have it',
    needs: 'its conditions are not met',
    no_path: 'there is no way there',
    no_room: 'there is no room',
    no_target: 'it needs a target',
    not_owner: 'another peer decides that',
    range: 'out of range',
    unusable: 'it cannot be used',
};

/** @param {string} code */
export function refusalOf(code) {
    return refusals[code] ?? code;
}

/**
 * The second party's name, where that is the actor again. Most often it goes without saying.
 * @param {GameEvent} event
 */
export function selfOf({ type, name }) {
    return (type === 'damaged' && !name) || type === 'died' ? 'itself' : '';
}

/**
 * What follows the actor's name.
 * @param {GameEvent} event
 * @param {string} other The second party's name; empty if there is none.
 */
export function predicateOf({ type, name = '', amount = 0, text = '' }, other) {
    /** @type {(word: string, what: string) => string} */
    const phrase = (word, what) => (what ? ` ${word} ${what}` : '');
    const cause = name ? `${name}${other && ` (${other})`}` : other;
    switch (type) {
        case 'spawned':
            return `appeared${phrase('from', other)}`;
        case 'removed':
            return 'was removed';
        case 'damaged':
            return `lost ${amount > 0 ? amountOf(amount) : 'nothing'}${phrase('to', cause)}`;
        case 'healed':
            return `regained ${amountOf(amount)}${phrase('from', cause)}`;
        case 'died':
            return `died${other && `, killed by ${other}`}`;
        case 'fell':
            return 'fell';
        case 'rose':
            return 'got up';
        case 'effect_applied':
            return `got ${name}${phrase('from', other)}`;
        case 'effect_ended':
            return `no longer has ${name}`;
        case 'state_entered':
            return `is in ${name}`;
        case 'target_changed':
            return other ? `targets ${other}` : 'has no target';
        case 'slept':
            return 'began to hibernate';
        case 'woke':
            return 'woke';
        case 'cast_started':
            return `began ${name}${phrase('at', other)}`;
        case 'cast_stopped':
            return `broke off ${name}`;
        case 'used':
            return `used ${name}${phrase('on', other)}`;
        case 'item_gained':
            return `gained ${amount} × ${name}${phrase('from', other)}`;
        case 'item_lost':
            return `parted with ${amount} × ${name}`;
        case 'wore':
            return `put on ${name}`;
        case 'took_off':
            return `took off ${name}`;
        case 'said':
            return `said: ${text}`;
        case 'arrived':
            return `arrived in ${name}`;
        case 'emitted':
            return `emitted ${name}${amount ? ` ${amountOf(amount)}` : ''}`;
        case 'refused':
            return `was refused${name && ` ${name}`}: ${refusalOf(text)}`;
        case 'fault':
            return `had a fault: ${text}`;
        default:
            return `${type} ${name} ${text}`;
    }
}

/** @type {Record<import('./input/orders.js').Deed, string>} */
export const deedTitles = {
    attack: 'Attack',
    loot: 'Loot',
    talk: 'Talk',
    interact: 'Use',
    follow: 'Follow',
    enter: 'Enter',
};
