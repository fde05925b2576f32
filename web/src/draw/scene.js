// Works out where each actor of a pane is on the screen, in one frame of animation.

import { flag } from '../protocol.js';

/** @import { Actor, Id } from '../protocol.js' */
/**
 * @typedef {object} Figure
 * @property {Actor} actor
 * @property {import('../art/looks.js').Look} look
 * @property {number} x The middle of its body.
 * @property {number} y
 * @property {number} size The width of its sprite.
 * @property {number} feet
 * @property {number} head
 * @property {number} top Above its health bar. It rises as labels are put there.
 * @property {number} depth Greater ones are drawn later.
 */

/** In CSS pixels: nobody vanishes when the whole of a large level is in view. */
const smallestCreature = 13;

export class Scene {
    /** @type {Figure[]} Those on the screen, from the back to the front. */
    figures = [];
    /** @type {Map<Id, Figure> | undefined} */
    #byId;
    #asked = 0;

    /**
     * @param {import('../session.js').Session} session
     * @param {import('./camera.js').Camera} camera
     * @param {number} index Of the pane.
     * @param {number} blend How far the frame is from the tick before to this one.
     */
    constructor(session, camera, index, blend) {
        this.session = session;
        this.camera = camera;
        this.index = index;
        this.blend = blend;
        this.pane = session.sightings[index].pane;
        this.actors = session.sightings[index].actors;
        /** The world's time, in seconds. */
        this.now = ((session.frame?.tick ?? 0) + blend) * (session.game?.tickSeconds ?? 0);

        const { originX, originY, scale, up, unit, width, height, density } = camera;
        for (const actor of this.actors) {
            const part = actor.flags & flag.part;
            if (part && !session.kind(actor.kind).hooks.includes('interact')) continue;
            const look = session.look(actor.was >= 0 ? actor.was : actor.kind);
            const x = originX + (actor.previousX + (actor.x - actor.previousX) * blend) * scale;
            const y = originY + (actor.previousY + (actor.y - actor.previousY) * blend) * scale * up;
            const body = look.creature ? 2 * Math.min(actor.halfX, actor.halfY) : 0;
            const girth = Math.max(unit * look.size * (part ? 0.55 : 1), body);
            const exact = Math.max(1.33 * girth * scale, (look.creature ? smallestCreature : 6) * density);
            const size = Math.min(1024, Math.round(exact));
            if (x < -size || y < -size || x > width + size || y > height + size) continue;
            const feet = y + 0.24 * size;
            const flat = actor.was >= 0 || look.shape === 'mark' || look.shape === 'trap';
            const head = feet - (flat || actor.status === 'down' ? 0.45 : look.height) * size;
            this.figures.push({
                actor,
                look,
                x,
                y,
                size,
                feet,
                head,
                top: head - 8 * density,
                depth: flat ? y - 1e6 : y,
            });
        }
        this.figures.sort((a, b) => a.depth - b.depth);
    }

    /** @param {Id | undefined} id */
    figure(id) {
        if (!id) return undefined;
        // A few are asked for in every frame, and in a crowd an index would cost more than looking.
        if (!this.#byId && ++this.#asked < 8) return this.figures.find(({ actor }) => actor.id === id);
        this.#byId ??= new Map(this.figures.map((figure) => [figure.actor.id, figure]));
        return this.#byId.get(id);
    }

    /**
     * @param {Id | undefined} id
     * @returns {import('../protocol.js').Spot | undefined} Its pixel, even if that is off the screen.
     */
    pixelOf(id) {
        const actor = this.session.actor(id, this.index);
        return actor && this.camera.pixelOf(...placeOf(actor, this.blend));
    }

    /**
     * @param {import('../protocol.js').Spot} pixel
     * @returns {Figure | undefined} The nearest one that covers it. Marks on the ground give way to all else.
     */
    figureAt([x, y]) {
        /** @type {Figure | undefined} */
        let best;
        let least = Infinity;
        for (const figure of this.figures) {
            const reach = Math.max(figure.size * (figure.look.shape === 'mark' ? 0.2 : 0.38), 6 * this.camera.density);
            const distance = Math.hypot(x - figure.x, y - (figure.feet + figure.head) / 2);
            const rank = distance + (figure.look.shape === 'mark' ? 1e3 : 0);
            if (distance <= reach && rank < least) [best, least] = [figure, rank];
        }
        return best;
    }
}

/**
 * @param {Actor} actor
 * @param {number} blend
 * @returns {import('../protocol.js').Spot}
 */
export function placeOf({ x, y, previousX, previousY }, blend) {
    return [previousX + (x - previousX) * blend, previousY + (y - previousY) * blend];
}
