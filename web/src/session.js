// What the binary has told the page. The rest of the page reads it, and listens to it.

import { lookOf } from './art/looks.js';
import { Connection } from './connection.js';
import { actorsOf, bytesOf } from './protocol.js';

/** @import { Actor, Frame, Game, Id, Kind, Level, Message, Request } from './protocol.js' */
/** @typedef {Message | {type: 'lost'}} News */
/** @typedef {{actors: Actor[], pane: import('./protocol.js').Pane}} Sighting */

export class Session {
    /** @type {Game | undefined} */
    game;
    /** @type {Frame | undefined} */
    frame;
    /** @type {{level: Level, tail: DataView} | undefined} */
    map;
    /** @type {Sighting[]} One for each pane of the frame. */
    sightings = [];
    /** @type {Map<string, Promise<ImageBitmap | undefined>>} Undefined for one that cannot be read. */
    images = new Map();
    /** Whether the last frame does not follow from the one before it. */
    jumped = true;

    /** @type {Map<string, ((news: never, tail: DataView) => void)[]>} */
    #listeners = new Map();
    /** @type {import('./art/looks.js').Look[]} */
    #looks = [];
    /** @type {Map<Id, string>} */
    #names = new Map();
    #fresh = true;
    #connection = new Connection(
        (message, tail) => this.#take(message, tail),
        () => this.#lose(),
    );

    /** @param {import('./protocol.js').Hello} hello */
    open(hello) {
        this.#connection.open(hello);
    }

    /** @param {Request} request */
    send(request) {
        this.#connection.send(request);
    }

    /**
     * @template {News['type']} Type
     * @param {Type} type
     * @param {(news: Extract<News, {type: Type}>, tail: DataView) => void} listener
     */
    on(type, listener) {
        this.#listeners.set(type, [...(this.#listeners.get(type) ?? []), listener]);
    }

    /** Whether the world can be changed by hand. */
    get designs() {
        return this.frame?.time?.fixed === false;
    }

    /** The player, if it can be given orders. */
    get player() {
        return this.game?.role === 'viewer' || this.frame?.time?.fixed ? undefined : this.frame?.player;
    }

    /**
     * @param {Id | undefined} id
     * @param {number} [pane]
     * @returns {Actor | undefined} If it is in view.
     */
    actor(id, pane = 0) {
        const actors = this.sightings[pane]?.actors ?? [];
        let [low, high] = [0, id ? actors.length : 0];
        while (low < high) {
            const middle = (low + high) >> 1;
            if (actors[middle].id < Number(id)) low = middle + 1;
            else high = middle;
        }
        return actors[low]?.id === id ? actors[low] : undefined;
    }

    /**
     * @param {number} index
     * @returns {Kind}
     */
    kind(index) {
        return (
            this.game?.kinds[index] ?? {
                name: '',
                abstract: true,
                tags: [],
                vital: '',
                hooks: [],
                phrases: [],
                effects: [],
            }
        );
    }

    /** @param {number} index Of a kind. */
    look(index) {
        return (this.#looks[index] ??= lookOf(this.kind(index)));
    }

    /** @param {import('./protocol.js').Word} word */
    word(word) {
        return this.game?.words[word] ?? '';
    }

    /**
     * @param {Id | undefined} id
     * @returns {string | undefined} Its player's name, on a server.
     */
    playerOf(id) {
        return this.#names.get(id ?? 0);
    }

    /** @param {Actor} actor */
    nameOf(actor) {
        if (actor.was >= 0) return `${this.kind(actor.was).name} corpse`;
        return this.playerOf(actor.id) ?? this.kind(actor.kind).name;
    }

    /**
     * @param {Message} message
     * @param {DataView} tail
     */
    #take(message, tail) {
        if (message.type === 'game') {
            this.game = message;
            this.#looks = [];
            this.sightings = []; // their kinds and words are the old game's
        } else if (message.type === 'image') {
            const picture = new Blob([bytesOf(tail, message.bytes).slice()], { type: message.mime });
            this.images.set(
                message.key,
                createImageBitmap(picture).catch(() => undefined),
            );
        } else if (message.type === 'level') {
            this.map = { level: message, tail };
        } else if (message.type === 'frame') {
            this.jumped = this.#fresh || message.era !== this.frame?.era;
            this.#fresh = false;
            this.frame = message;
            this.sightings = message.panes.map((pane) => ({ pane, actors: actorsOf(tail, pane) }));
            this.#names = new Map(message.names);
        }
        this.#tell(message, tail);
    }

    #lose() {
        this.#fresh = true;
        this.#tell({ type: 'lost' }, new DataView(new ArrayBuffer(0)));
    }

    /**
     * @param {News} news
     * @param {DataView} tail
     */
    #tell(news, tail) {
        for (const listener of this.#listeners.get(news.type) ?? []) listener(/** @type {never} */ (news), tail);
    }
}
