// How large a level and its people are.

/** @import { Level } from '../protocol.js' */
/** @import { Sighting } from '../session.js' */
/** @typedef {[left: number, top: number, right: number, bottom: number]} Bounds */

/**
 * The length that is drawn as large as a grid's tile: a little more than a usual creature's width.
 * @param {Level | undefined} level
 * @param {Sighting[]} sightings
 */
export function unitOf(level, sightings) {
    if (level?.grid) return 1;
    const bodies = sightings[0]?.actors.filter((actor) => actor.status !== 'inert' && actor.halfX > 0) ?? [];
    const halves = bodies.map((actor) => actor.halfX).sort((a, b) => a - b);
    return halves.length > 0 ? 2.5 * halves[halves.length >> 2] : level?.plan ? 40 : 1;
}

/**
 * @param {Level | undefined} level
 * @param {Sighting[]} sightings They stand in for a level with no map.
 * @returns {Bounds}
 */
export function boundsOf(level, sightings) {
    if (level?.grid) return [0, 0, level.grid.width, level.grid.height];
    const spots =
        level?.plan?.lines.flatMap(([x1, y1, x2, y2]) => [
            [x1, y1],
            [x2, y2],
        ]) ?? sightings.flatMap(({ actors }) => actors.map(({ x, y }) => [x, y]));
    const [x0, y0] = spots[0] ?? level?.start ?? [0, 0];
    const margin = unitOf(level, sightings);
    let [left, top, right, bottom] = [x0, y0, x0, y0];
    for (const [x, y] of spots) {
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
    }
    return [left - margin, top - margin, right + margin, bottom + margin];
}
