// What the user has chosen to look at: a level, a part of it, an actor and overlays. It keeps the binary told.

import { Camera } from './draw/camera.js';
import { boundsOf, unitOf } from './draw/extent.js';

/** @import { Id, Look } from './protocol.js' */
/** @typedef {'targets' | 'sight' | 'noise' | 'paths' | 'sleep' | 'owners'} Overlay */

/**
 * CSS pixels for the space that a person takes. A large level is seen from farther off.
 * @param {Camera} camera
 */
function usualUnitPixels({ bounds, unit, up }) {
    const across = bounds ? (bounds[2] - bounds[0]) / unit : 0;
    return up < 0 ? 34 : across > 48 ? 38 : 48;
}

export class Viewpoint extends EventTarget {
    camera = new Camera();
    /** @type {Set<Overlay>} */
    overlays = new Set();
    /** @type {Id} */
    selected = 0;
    /** The pane in which it was selected. */
    pane = 0;
    /** @type {Id} The one under the pointer. */
    hovered = 0;
    /** @type {Id | 'player' | undefined} */
    followed = 'player';
    /** Whether the log wants every step of a state. */
    states = false;

    /** @type {string | undefined} */
    #level;
    #shown = '';
    /** Whether the zoom is the one that shows the whole level, rather than one that the user chose. */
    #fitted = false;
    /** @type {Look['region']} */
    #region;
    #told = '';
    /** @type {{dead: Id, corpse: Id, tick: number} | undefined} */
    #remains;
    #session;

    /** @param {import('./session.js').Session} session */
    constructor(session) {
        super();
        this.#session = session;
        session.on('game', ({ levels }) => {
            // Each connection begins with this, and what was told while there was none has been dropped.
            this.#told = '';
            if (this.#level && !levels.includes(this.#level)) this.follow('player');
        });
        session.on('frame', ({ level, panes, events, history, tick, details }) => {
            this.#followRemains(history?.events ?? events, tick);
            this.pane = Math.min(this.pane, panes.length - 1);
            const shown = `${level} ${panes.length}`;
            if (shown !== this.#shown) {
                // One that was left behind must not go on receiving what is meant for the player.
                if (details && details.level !== level) this.select(0);
                this.#arrive();
            }
            this.#shown = shown;
        });
    }

    /** The id of the actor that the camera keeps in the middle, or 0. */
    get leader() {
        return this.followed === 'player' ? (this.#session.frame?.player?.id ?? 0) : (this.followed ?? 0);
    }

    /**
     * @param {Id} id
     * @param {number} [pane]
     */
    select(id, pane = this.pane) {
        this.selected = id;
        this.pane = pane;
        this.dispatchEvent(new Event('select'));
        this.changed();
    }

    /** @param {Id | 'player'} whom */
    follow(whom) {
        this.followed = whom;
        this.#level = undefined;
        if (this.#fitted) this.#comeClose();
        this.changed();
    }

    /** @param {string} level */
    visit(level) {
        if (level === this.#session.frame?.player?.level) {
            this.follow('player');
            return;
        }
        this.followed = undefined;
        this.#level = level;
        this.changed();
    }

    /**
     * @param {number} right In CSS pixels.
     * @param {number} down
     */
    pan(right, down) {
        this.followed = undefined;
        this.camera.pan(right, down);
        this.changed();
    }

    /**
     * @param {number} factor
     * @param {import('./protocol.js').Spot} [around] A place that stays where it is, unless an actor is followed.
     */
    zoom(factor, around) {
        this.#fitted = false;
        this.camera.zoom(factor, this.leader ? undefined : around);
        this.changed();
    }

    /** Shows the whole level. */
    fit() {
        this.followed = undefined;
        this.camera.fit(this.camera.bounds ?? boundsOf(this.#session));
        this.#fitted = true;
        this.changed();
    }

    /** @param {Overlay} overlay */
    toggle(overlay) {
        if (this.#session.game?.role === 'player') return;
        if (!this.overlays.delete(overlay)) this.overlays.add(overlay);
        this.changed();
    }

    changed() {
        this.dispatchEvent(new Event('change'));
    }

    /** Asks for what is now in view, if the binary is not sending it already. */
    tell() {
        const { frame } = this.#session;
        if (!frame) return;
        const [seen, kept] = [this.camera.region(0.1), this.#region];
        const covered = kept && kept[0] <= seen[0] && kept[1] <= seen[1] && kept[2] >= seen[2] && kept[3] >= seen[3];
        if (!covered || kept[2] - kept[0] > 3 * (seen[2] - seen[0])) this.#region = this.camera.region(0.35);
        // A followed actor that a seek has moved far away must still be found.
        const lost = this.followed !== 'player' && this.leader && !this.#session.actor(this.leader, this.pane);
        /** @type {Look} */
        const look = {
            do: 'look',
            level: this.#level,
            follow: typeof this.followed === 'number' ? this.followed : undefined,
            region: lost || !this.camera.bounds ? undefined : this.#region,
            regionOf: frame.level,
            overlays: /** @type {const} */ (['paths', 'sight', 'noise']).filter((name) => this.overlays.has(name)),
            inspect: this.selected || undefined,
            pane: this.pane,
            states: this.states,
        };
        const text = JSON.stringify(look);
        if (text !== this.#told) this.#session.send(look);
        this.#told = text;
    }

    /**
     * The selection passes from the dead to its corpse, and back again when time runs the other way.
     * @param {import('./protocol.js').GameEvent[]} events
     * @param {number} tick
     */
    #followRemains(events, tick) {
        const birth = events.find(({ type, other }) => type === 'spawned' && other && other === this.selected);
        if (birth) {
            this.#remains = { dead: this.selected, corpse: birth.actor, tick: birth.tick };
            this.selected = birth.actor;
        } else if (this.#remains?.corpse === this.selected && tick < this.#remains.tick) {
            this.selected = this.#remains.dead;
        }
    }

    #comeClose() {
        const { camera } = this;
        camera.zoom(usualUnitPixels(camera) / camera.unitPixels);
        this.#fitted = false;
    }

    #arrive() {
        const { map, sightings, frame } = this.#session;
        const { camera } = this;
        const level = map?.level;
        const unit = unitOf(this.#session);
        const same = this.#shown !== '' && unit === camera.unit;
        camera.unit = unit;
        camera.up = level?.plan ? -1 : 1;
        camera.bounds = level?.grid || level?.plan ? boundsOf(this.#session) : undefined;
        camera.split(sightings.length);
        if (this.#level === undefined && frame?.player && sightings.length === 1) {
            this.followed ??= 'player';
            if (!same || this.#fitted || camera.unitPixels < 16) this.#comeClose();
        } else {
            camera.fit(boundsOf(this.#session));
            this.#fitted = true;
        }
    }
}
