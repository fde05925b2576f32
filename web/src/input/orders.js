// Turns what the user means into orders for the player: whom to act on, and how.

import { flag } from '../protocol.js';

/** @import { Actor, Usable } from '../protocol.js' */
/** @typedef {'attack' | 'loot' | 'talk' | 'interact' | 'follow' | 'enter'} Deed */
/** @typedef {Usable & {count?: number}} Slot */

const friendlyTags = ['player', 'pet', 'friend'];
/** In units of the camera: how far off an actor may be for a key to choose it unasked. */
const [foeReach, thingReach] = [10, 3.5];

export class Orders extends EventTarget {
    #session;
    #viewpoint;

    /**
     * @param {import('../session.js').Session} session
     * @param {import('../viewpoint.js').Viewpoint} viewpoint
     */
    constructor(session, viewpoint) {
        super();
        this.#session = session;
        this.#viewpoint = viewpoint;
    }

    /** @returns {Slot[]} The player's abilities, and then the items that it can use. */
    get slots() {
        const { abilities = [], items = [] } = this.#session.player ?? {};
        return [...abilities, ...items.flatMap(({ use, count }) => (use ? [{ ...use, count }] : []))];
    }

    /**
     * @param {number} most
     * @param {(actor: Actor) => unknown} [counts]
     * @returns {{actor: Actor, distance: number}[]} What is worth a look, from the nearest to the player or the camera.
     */
    nearest(most, counts = () => true) {
        const session = this.#session;
        const { camera, pane } = this.#viewpoint;
        const { x, y } = session.actor(session.frame?.player?.id, pane) ?? camera;
        /** @type {{actor: Actor, distance: number}[]} */
        const found = [];
        for (const actor of session.sightings[pane]?.actors ?? []) {
            const distance = Math.hypot(actor.x - x, actor.y - y) / camera.unit;
            if (found.length === most && distance >= found[most - 1].distance) continue;
            if (session.look(actor.kind).shape === 'mark') continue;
            if (actor.flags & flag.part && !session.kind(actor.kind).hooks.includes('interact')) continue;
            if (!counts(actor)) continue;
            const farther = found.findIndex((other) => other.distance > distance);
            found.splice(farther < 0 ? found.length : farther, 0, { actor, distance });
            found.length = Math.min(found.length, most);
        }
        return found;
    }

    /**
     * @param {Actor | undefined} actor
     * @returns {Deed | undefined} What the player would most likely do with it.
     */
    deedFor(actor) {
        const session = this.#session;
        const { player } = session;
        if (!actor || !player || actor.id === player.id || player.level !== session.frame?.level) return undefined;
        const { hooks, tags, phrases } = session.kind(actor.kind);
        const friend = actor.master === player.id || tags.some((tag) => friendlyTags.includes(tag));
        if (actor.status === 'inert' && actor.flags & flag.holdsItems) return 'loot';
        if (phrases.length > 0) return 'talk';
        if (actor.status === 'alive' && !friend) return 'attack';
        if (hooks.includes('interact')) return 'interact';
        if (actor.status !== 'inert') return 'follow';
        return session.look(actor.kind).shape === 'portal' ? 'enter' : undefined;
    }

    /** The actor that the action key is for: the selected one, or else an attacker at hand, or else the nearest. */
    get partner() {
        const selected = this.#session.actor(this.#viewpoint.selected);
        if (this.deedFor(selected)) return selected;
        const session = this.#session;
        const within = this.nearest(24, (actor) => {
            const deed = this.deedFor(actor);
            return deed === 'attack' ? session.look(actor.kind).creature : deed && deed !== 'follow';
        }).filter(({ actor, distance }) => distance <= (this.deedFor(actor) === 'attack' ? foeReach : thingReach));
        const attacker = within.find(
            ({ actor, distance }) =>
                distance <= thingReach && this.deedFor(actor) === 'attack' && actor.target === session.player?.id,
        );
        return (attacker ?? within[0])?.actor;
    }

    /** @param {import('../protocol.js').Act} act */
    give(act) {
        if (!this.#session.player) return;
        this.#session.send(act);
        this.dispatchEvent(new Event('order'));
    }

    /** @param {Actor | undefined} actor */
    actOn(actor) {
        const deed = this.deedFor(actor);
        if (!actor || !deed) return;
        if (deed === 'enter') this.give({ do: 'walk', to: [actor.x, actor.y] });
        else this.give({ do: deed === 'talk' ? 'follow' : deed, other: this.#nearSideOf(actor).id });
        if (deed === 'talk') this.dispatchEvent(new Event('talk'));
    }

    /**
     * Uses it on the selected actor. One that needs a target takes the nearest foe if no other is selected.
     * @param {Slot | undefined} slot
     */
    use(slot) {
        if (!slot) return;
        const selected = this.#session.actor(this.#viewpoint.selected);
        let other = selected?.id === this.#session.player?.id ? undefined : selected;
        if (slot.range !== undefined && (!other || other.status === 'inert')) {
            const [foe] = this.nearest(1, (actor) => this.deedFor(actor) === 'attack');
            if (foe?.distance <= foeReach) other = foe.actor;
        }
        this.give({ do: 'use', what: slot.name, other: other?.id });
    }

    /** @param {1 | -1} step */
    selectNext(step) {
        const { player } = this.#session;
        const ids = this.nearest(
            48,
            (actor) => actor.id !== player?.id && (actor.status !== 'inert' || actor.was >= 0 || this.deedFor(actor)),
        )
            .sort((a, b) => Number(a.actor.status === 'inert') - Number(b.actor.status === 'inert'))
            .map(({ actor }) => actor.id);
        const now = ids.indexOf(this.#viewpoint.selected);
        this.#viewpoint.select(ids.at(now < 0 ? Math.min(step, 0) : (now + step) % ids.length) ?? 0);
    }

    /**
     * A door among sectors is a line on each of its sides, and each answers only from its front.
     * @param {Actor} actor
     */
    #nearSideOf(actor) {
        if (!(actor.flags & flag.part)) return actor;
        const { unit } = this.#viewpoint.camera;
        /** @param {Actor} other */
        const isTwin = (other) => other.kind === actor.kind && Math.hypot(other.x - actor.x, other.y - actor.y) < unit;
        return this.nearest(48).find((near) => isTwin(near.actor))?.actor ?? actor;
    }
}
