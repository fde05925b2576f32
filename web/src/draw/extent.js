// How large a level and its people are.

/** @import { Session } from '../session.js' */
/** @typedef {[left: number, top: number, right: number, bottom: number]} Bounds */

/**
 * The length that is drawn as large as a grid's tile: a little more than a usual creature's width.
 * @param {Session} session
 */
export function unitOf(session) {
    const level = session.map?.level;
    if (level?.grid) return 1;
    const bodies = session.sightings[0]?.actors.filter(({ status, halfX }) => status !== 'inert' && halfX > 0) ?? [];
    const creatures = bodies.filter(({ kind }) => session.look(kind).creature);
    const halves = (creatures.length > 0 ? creatures : bodies).map(({ halfX }) => halfX).sort((a, b) => a - b);
    return halves.length > 0 ? 2.5 * halves[halves.length >> 2] : level?.plan ? 40 : 1;
}

/**
 * @param {Session} session The actors in view stand in for a level with no map.
 * @returns {Bounds}
 */
export function boundsOf(session) {
    const [level, sightings] = [session.map?.level, session.sightings];
    if (level?.grid) return [0, 0, level.grid.width, level.grid.height];
    const spots =
        level?.plan?.lines.flatMap(([x1, y1, x2, y2]) => [
            [x1, y1],
            [x2, y2],
        ]) ?? sightings.flatMap(({ actors }) => actors.map(({ x, y }) => [x, y]));
    const [x0, y0] = spots[0] ?? level?.start ?? [0, 0];
    const margin = unitOf(session);
    let [left, top, right, bottom] = [x0, y0, x0, y0];
    for (const [x, y] of spots) {
        [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
    }
    return [left - margin, top - margin, right + margin, bottom + margin];
}
