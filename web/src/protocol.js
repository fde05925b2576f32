// The messages between the page and the binary that it is built into. They are private to the two, and may change in
// any release. src/play writes and reads the other end.
//
// The page opens a WebSocket at /page, in `play` and in `serve` alike, and sends a Hello. Each request is one line of
// JSON. Each message from the binary is binary: the length of its JSON as 32 bits, the JSON, padding to a multiple of
// 8 bytes, and a tail of bytes into which its Slices point. All is little-endian.
//
// Places are in a level's units, times in ticks, and headings in degrees from the x axis towards the y axis.

/** @typedef {number} Id An actor, through all its lives. 0 is nobody. */
/** @typedef {number} Word A position in Game.words. 0 is the empty word. */
/** @typedef {[offset: number, bytes: number]} Slice A part of a message's tail, aligned to 8 bytes. */
/** @typedef {[x: number, y: number]} Spot */
/** @typedef {'inert' | 'alive' | 'down' | 'dead'} Status */

// From the page.

/**
 * First, and once. `serve` needs the token, and a viewer may name a level.
 * @typedef {{do: 'hello', token?: string, level?: string}} Hello
 *
 * The page has taken the last frame, and another may come as soon as anything changes. The first comes unasked.
 * @typedef {{do: 'next'}} Next
 *
 * What frames are to hold. Each replaces the last in whole. With no level it is the followed actor's, or else the
 * player's; a player of `serve` sees no other. With no region it is the whole level, so leave a margin around the
 * screen. The region applies only while the level is `regionOf`, so a frame after a portal is never empty.
 * @typedef {object} Look
 * @property {'look'} do
 * @property {string} [level]
 * @property {Id} [follow]
 * @property {[left: number, top: number, right: number, bottom: number]} [region] The least x and y, then the greatest.
 * @property {string} [regionOf]
 * @property {('paths' | 'sight' | 'noise')[]} [overlays] The others need nothing beyond an Actor.
 * @property {Id} [inspect] Each frame then has its Details.
 * @property {number} [pane] The one in which it is inspected.
 * @property {boolean} [states] Also send `state_entered` events, which are many.
 *
 * The player's acts. One that takes the player anywhere, or stops it, replaces the order before it.
 * - `move` goes on at each tick until another order comes.
 * - `attack` closes in and keeps using `what`; or else the quickest ability that costs nothing, has a range and no cast,
 *   or failing that the last that it can use. It ends when the other dies.
 * - `loot` and `interact` walk there first. So does `use` if the other is out of range.
 * @typedef {{do: 'walk', to: Spot}
 *   | {do: 'move', heading: number}
 *   | {do: 'stop'}
 *   | {do: 'attack', other: Id, what?: string}
 *   | {do: 'loot' | 'interact' | 'follow', other: Id}
 *   | {do: 'use', what: string, other?: Id}
 *   | {do: 'say', text: string}
 *   | {do: 'wear' | 'take_off', item: string}
 *   | {do: 'drop', item: string, count?: number}} Act
 *
 * A designer's controls, which only `play` has.
 * - `step` and `seek` pause. After a seek the future is kept, and running plays it again as it was. Any act, change by
 *   hand or reload discards it, and so does `branch`.
 * - `save` is answered by Saved. `open` takes a save or a recording, in base64, and starts a new timeline.
 * - `scenario` opens one at its failing tick, or if it passes at its start. `restart` goes back to the game.
 * - `place` moves the player or another actor, by default to the level's start. `possess` makes an actor the player.
 * @typedef {{do: 'pause' | 'run' | 'branch' | 'save'}
 *   | {do: 'speed', speed: number}
 *   | {do: 'step', ticks?: number}
 *   | {do: 'seek', tick: number}
 *   | {do: 'open', name: string, base64: string}
 *   | {do: 'restart', difficulty?: string, level?: string, seed?: number}
 *   | {do: 'scenario', name: string}
 *   | {do: 'spawn', kind: string, level: string, at: Spot}
 *   | {do: 'apply', actor: Id, effect: string}
 *   | {do: 'give', actor: Id, item: string, count?: number}
 *   | {do: 'place', actor?: Id, level: string, at?: Spot}
 *   | {do: 'remove' | 'possess', actor: Id}
 *   | {do: 'why', actor: Id, question: 'stat' | 'use' | 'move', name?: string, other?: Id}} Control
 *
 * @typedef {Hello | Next | Look | Act | Control} Request
 */

// From the binary.

/**
 * @typedef {object} Finding
 * @property {'error' | 'warning'} severity
 * @property {string} code
 * @property {string} message
 * @property {string} hint
 * @property {string} file Empty if no file is at fault.
 * @property {number} line From 1, or 0.
 * @property {number} column From 1, in characters.
 * @property {number} width How many characters to underline.
 * @property {string} excerpt The line itself.
 */

/**
 * @typedef {object} Kind
 * @property {string} name
 * @property {boolean} abstract It cannot be spawned.
 * @property {string[]} tags With its own name, and those of the kinds that it extends.
 * @property {string} vital The name of its vital var; empty if it has none.
 * @property {string[]} effects Those that each life begins with.
 * @property {string[]} hooks Those that it has of chat, interact, touch, cross, land, see and hear.
 * @property {string[]} phrases What its `on.chat` listens for.
 */

/**
 * It comes before the first frame, and again whenever the content is another: forget the levels then.
 * @typedef {object} Game
 * @property {'game'} type
 * @property {'designer' | 'player' | 'viewer'} role
 * @property {string} name
 * @property {number} tickSeconds
 * @property {number} reach How near one must be to loot or interact.
 * @property {number} sleepRadius 0 unless actors hibernate by distance.
 * @property {string[]} words
 * @property {Kind[]} kinds
 * @property {{name: string, tags: string[]}[]} effects
 * @property {string[]} items
 * @property {string[]} levels
 * @property {string[]} difficulties
 * @property {string[]} scenarios
 */

/**
 * Tile i, counted from `firstGid`, is at column i % columns and row floor(i / columns), where
 * columns = floor((the image's width - 2 * margin + spacing) / (tileWidth + spacing)).
 * @typedef {object} Tileset
 * @property {number} firstGid
 * @property {string} image The key of an Image that has come before; empty if there is none.
 * @property {number} tileWidth
 * @property {number} tileHeight
 * @property {number} margin
 * @property {number} spacing
 */

/**
 * A map's own look. Each layer is a Uint32Array of Tiled's gids, row by row and with their flip bits; 0 is empty.
 * @typedef {object} Art
 * @property {number} tileWidth In pixels.
 * @property {number} tileHeight
 * @property {Tileset[]} tilesets By rising `firstGid`.
 * @property {{name: string, opacity: number, gids: Slice}[]} layers The visible ones, from the bottom.
 */

/**
 * It comes before the first frame that shows it, and again after the view has been in another. A level with neither
 * `grid` nor `plan` is an open plane.
 * @typedef {object} Level
 * @property {'level'} type
 * @property {string} name
 * @property {Spot} start
 * @property {{width: number, height: number, cells: Slice}} [grid] A byte a cell, row by row: see `cell`.
 * @property {Art} [art]
 * @property {Plan} [plan]
 */

/**
 * Sectors. A line's front is on its right, going from its first point to its second with the y axis upwards, which is
 * how Doom's maps are drawn. A side with no sector has -1. For the flags, see `line`.
 * @typedef {object} Plan
 * @property {[x1: number, y1: number, x2: number, y2: number, front: number, back: number, flags: number][]} lines
 * @property {[floor: number, ceiling: number][]} sectors As the map has them; see Pane.heights.
 */

/** @typedef {{type: 'image', key: string, mime: string, bytes: Slice}} Image */

/**
 * docs/events.md says what each type's fields hold.
 * @typedef {object} GameEvent
 * @property {string} type
 * @property {number} tick
 * @property {Id} actor
 * @property {string} kind
 * @property {Id} [other]
 * @property {string} [otherKind] Unless the other has been gone for a while.
 * @property {string} [name]
 * @property {number} [amount]
 * @property {string} [text]
 */

/**
 * An ability, or an item that can be used.
 * @typedef {object} Usable
 * @property {string} name
 * @property {number} [range] With one, it needs a target.
 * @property {number} cast Ticks.
 * @property {number} cooldown Ticks, in all.
 * @property {number} cooling Ticks until it is ready.
 * @property {{name: string, amount: number}[]} costs
 * @property {string} refusal Why it could not be used now, whatever the target: "cost", "needs" and so on; or empty.
 */

/** @typedef {{name: string, count: number, worn: boolean, wearable: boolean, use?: Usable}} Item */
/** @typedef {{name: string, value: string}} Setting */

/**
 * @typedef {object} Player
 * @property {Id} id
 * @property {string} kind
 * @property {string} level
 * @property {Spot} at
 * @property {Status} status
 * @property {number} [returnsIn] Ticks until it rises or respawns.
 * @property {{name: string, value: number, max?: number}[]} gauges Its vital var, then those with a max or in a cost.
 * @property {Usable[]} abilities
 * @property {Item[]} items
 * @property {{do: string, other: Id}} [order] The attack, loot, interact or use that it is carrying out.
 */

/**
 * On a server it has only what this player may see, and no `why`.
 * @typedef {object} Details
 * @property {Id} id
 * @property {number} life
 * @property {string} kind
 * @property {string[]} tags
 * @property {Status} status
 * @property {boolean} awake
 * @property {string} level
 * @property {[x: number, y: number, z: number]} at
 * @property {string} state
 * @property {{file: string, line: number, text: string}} [script] Where its state goes on. The text may be empty.
 * @property {number} [waits] Ticks until then.
 * @property {{id: Id, kind: string}} [target]
 * @property {{id: Id, kind: string}} [master]
 * @property {Id} corpseOf
 * @property {{name: string, source: Id, ticksLeft?: number, paused: boolean, vars: Setting[]}[]} effects
 * @property {{message: string, ticksLeft: number, arguments: Setting[]}[]} timers
 * @property {{name: string, count: number, worn: boolean}[]} items
 * @property {{id: Id, kind: string, amount: number}[]} threats The greatest first.
 * @property {Setting[]} vars
 * @property {Setting[]} stats Ask `why` about any of them.
 * @property {string[]} abilities Likewise.
 * @property {{question: 'waiting' | 'sleep' | 'death', answer: string, reasons: string[]}[]} why
 */

/**
 * One end's view. There is one, except in a scenario with peers: then the server's is first, and each peer's follows.
 * @typedef {object} Pane
 * @property {string} title Empty if it is the only one.
 * @property {Slice} actors Read them with `actorsOf`.
 * @property {Slice} effects
 * @property {[sector: number, floor: number, ceiling: number][]} [heights] Those that differ from the Plan's.
 * @property {{actor: Id, points: Spot[]}[]} [paths] The corners that are left, the next one first.
 * @property {{actor: Id, points: Spot[]}[]} [sight] A polygon for each of the 200 awake watchers nearest the middle,
 *   and for the inspected actor, all round, if its kind has no senses. With none of those, the player's.
 * @property {{heard: [listener: Id, maker: Id][], sectors: [sector: number, maker: Id][]}} [noise] The last of each.
 */

/**
 * @typedef {object} Time
 * @property {boolean} paused
 * @property {number} speed
 * @property {number} first The earliest tick that can be sought.
 * @property {number} last The latest.
 * @property {boolean} fixed It is a scenario with peers: time ends at `last`, and nothing can be changed.
 */

/**
 * @typedef {object} Frame
 * @property {'frame'} type
 * @property {number} tick
 * @property {number} era It rises whenever time jumps: at a seek, an open or a restart. Drop what was drawn or logged
 *   for later ticks, and do not blend.
 * @property {string} level
 * @property {string} difficulty
 * @property {Time} [time] Only for a designer.
 * @property {Player} [player]
 * @property {Pane[]} panes
 * @property {string[]} owners The names of peers, for Actor.owner. Empty unless the world is shared.
 * @property {[character: Id, name: string][]} names On a server: the players of those in view.
 * @property {Details} [details] Absent if the actor is gone.
 * @property {GameEvent[]} events Those of this level since the last frame; at most the latest 500.
 * @property {{events: GameEvent[], deaths: number[]}} [history] For a designer, whenever time jumps or the level
 *   changes: the level's and the player's latest events, `events` among them, and the ticks of deaths, later ones too.
 * @property {[tick: number, milliseconds: number, awake: number][]} samples For each tick since the last frame.
 * @property {{actors: number, awake: number, deaths: number, faults: number}} census Of the whole world, or all in view.
 */

/**
 * What is being played. It comes at the start, and whenever it changes.
 * @typedef {object} Source
 * @property {'source'} type
 * @property {'game' | 'save' | 'recording' | 'scenario' | 'server'} what
 * @property {string} name
 * @property {Finding[]} findings Why a scenario failed, or what a load had to change.
 * @property {string} evidence For a failed scenario: lines that give the values seen.
 */

/**
 * A content file was saved. With `ok` the findings are warnings and changes. Without, they are the mistakes, and the
 * game goes on as it was. A page that connects later is sent the last one, if it failed.
 * @typedef {{type: 'reloaded', ok: boolean, findings: Finding[]}} Reloaded
 *
 * A request failed, and `request` is its `do`. With `fatal` the socket closes next, and trying again will not help, as
 * for the codes "bad_token" and "replaced". What a rule refuses is a `refused` event instead.
 * @typedef {{type: 'failed', request: string, fatal: boolean, findings: Finding[]}} Failed
 *
 * @typedef {{type: 'saved', name: string, tick: number, bytes: Slice}} Saved
 * @typedef {{type: 'answer', actor: Id, question: string, name: string, answer: string, reasons: string[]}} Answer
 *
 * @typedef {Game | Source | Image | Level | Frame | Reloaded | Failed | Saved | Answer} Message
 */

/**
 * @typedef {object} Actor
 * @property {Id} id
 * @property {Id} target
 * @property {Id} master
 * @property {number} x
 * @property {number} y
 * @property {number} z
 * @property {number} previousX A tick ago.
 * @property {number} previousY
 * @property {number} facing
 * @property {number} halfX Half its body's width.
 * @property {number} halfY
 * @property {number} vital
 * @property {number} maxVital The var's max, or else what its kind starts with; never less than `vital`.
 * @property {number} castProgress From 0 to 1.
 * @property {Word} state
 * @property {Word} cast The ability or item that it is casting.
 * @property {number} kind A position in Game.kinds.
 * @property {number} was For a corpse, the kind that died; otherwise -1.
 * @property {Status} status
 * @property {number} flags See `flag`.
 * @property {number} owner 0 for the server or a game alone; otherwise 1 more than a position in Frame.owners.
 * @property {readonly {name: Word, stacks: number}[]} effects
 */

export const cell = { stopsFeet: 1, stopsAll: 2 };
export const line = { stops: 1, fence: 2, muffles: 4, opens: 8 };

/** `part` is a floor, a ceiling or a line of a Plan, and `copy` an actor that this pane's end does not own. */
export const flag = { awake: 1, solid: 2, launched: 4, holdsItems: 8, part: 16, copy: 32, walking: 64, flies: 128 };

const actorBytes = 88;
/** @type {Status[]} */
const statuses = ['inert', 'alive', 'down', 'dead'];
/** @type {Actor['effects']} */
const noEffects = Object.freeze([]);

/**
 * @param {Request} request
 * @returns {string}
 */
export function encode(request) {
    return `${JSON.stringify(request)}\n`;
}

/**
 * @param {ArrayBuffer} buffer
 * @returns {{message: Message, tail: DataView}}
 */
export function decode(buffer) {
    const length = new DataView(buffer).getUint32(0, true);
    const message = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
    return { message, tail: new DataView(buffer, Math.ceil((4 + length) / 8) * 8) };
}

/**
 * @param {DataView} tail
 * @param {Slice} slice
 * @returns {Uint8Array}
 */
export function bytesOf(tail, [offset, bytes]) {
    return new Uint8Array(tail.buffer, tail.byteOffset + offset, bytes);
}

/**
 * @param {DataView} tail
 * @param {Slice} slice
 * @returns {Uint32Array}
 */
export function wordsOf(tail, [offset, bytes]) {
    return new Uint32Array(tail.buffer, tail.byteOffset + offset, bytes / 4);
}

/**
 * @param {DataView} tail
 * @param {Pane} pane
 * @returns {Actor[]} By id.
 */
export function actorsOf(tail, pane) {
    const pairs = wordsOf(tail, pane.effects);
    const [start, bytes] = pane.actors;
    /** @type {Actor[]} */
    const actors = [];
    let pair = 0;
    for (let at = start; at < start + bytes; at += actorBytes) {
        const count = tail.getUint16(at + 80, true);
        actors.push({
            id: tail.getFloat64(at, true),
            target: tail.getFloat64(at + 8, true),
            master: tail.getFloat64(at + 16, true),
            x: tail.getFloat32(at + 24, true),
            y: tail.getFloat32(at + 28, true),
            z: tail.getFloat32(at + 32, true),
            previousX: tail.getFloat32(at + 36, true),
            previousY: tail.getFloat32(at + 40, true),
            facing: tail.getFloat32(at + 44, true),
            halfX: tail.getFloat32(at + 48, true),
            halfY: tail.getFloat32(at + 52, true),
            vital: tail.getFloat32(at + 56, true),
            maxVital: tail.getFloat32(at + 60, true),
            castProgress: tail.getFloat32(at + 64, true),
            state: tail.getUint32(at + 68, true),
            cast: tail.getUint32(at + 72, true),
            kind: tail.getUint16(at + 76, true),
            was: tail.getUint16(at + 78, true) - 1,
            owner: tail.getUint16(at + 82, true),
            flags: tail.getUint16(at + 84, true),
            status: statuses[tail.getUint16(at + 86, true)] ?? 'inert',
            effects:
                count === 0
                    ? noEffects
                    : Array.from({ length: count }, () => ({ name: pairs[pair++] ?? 0, stacks: pairs[pair++] ?? 0 })),
        });
    }
    return actors;
}
