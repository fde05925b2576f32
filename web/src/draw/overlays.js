// What a designer may lay over the world. Each has a stroke or a sign of its own, as well as a colour.

import { flag } from '../protocol.js';
import { arrow, ring, trace } from './pen.js';

/** @import { Id, Spot } from '../protocol.js' */
/** @import { Pen } from './pen.js' */
/** @import { Scene } from './scene.js' */
/** @typedef {(pen: Pen, scene: Scene, outlines: Path2D[]) => void} Drawer */

/** The most actors that get words from an overlay. */
const mostLettered = 300;

/**
 * @param {Scene} scene
 * @param {[from: Id, to: Id][]} pairs
 * @param {(path: Path2D, from: Spot, to: Spot) => void} join
 */
function links(scene, pairs, join) {
    const path = new Path2D();
    for (const pair of pairs) {
        const [from, to] = pair.map((id) => scene.pixelOf(id));
        if (from && to) join(path, from, to);
    }
    return path;
}

/** @type {Drawer} */
function sight({ brush, density }, { pane, camera, session }) {
    const all = pane.sight ?? [];
    const chosen = all.filter(({ actor }) => actor === session.frame?.details?.id);
    /** @type {(fields: typeof all, fill: string, edge: string, width: number) => void} */
    const paint = (fields, fill, edge, width) => {
        // As one shape, so that where many overlap the ground still shows.
        const shape = new Path2D();
        for (const { points } of fields) {
            const corners = points.map((point) => camera.pixelOf(...point));
            trace(shape, corners).closePath();
        }
        [brush.fillStyle, brush.strokeStyle, brush.lineWidth] = [fill, edge, width * density];
        brush.fill(shape);
        brush.stroke(shape);
    };
    if (chosen.length === 0) {
        paint(all, '#ffe98a24', '#ffe98a90', 1);
        return;
    }
    paint(all, '#ffe98a0c', '#ffe98a38', 1);
    paint(chosen, '#ffe98a38', '#ffe98a', 2);
}

/** @type {Drawer} */
function noise(pen, scene, outlines) {
    const { camera, pane } = scene;
    const { brush } = pen;
    brush.save();
    brush.transform(camera.scale, 0, 0, camera.scale * camera.up, camera.originX, camera.originY);
    brush.fillStyle = '#f0a0ff26';
    const reached = new Path2D();
    for (const [sector] of pane.noise?.sectors ?? []) if (outlines[sector]) reached.addPath(outlines[sector]);
    brush.fill(reached);
    brush.restore();
    const path = links(scene, pane.noise?.heard ?? [], (waves, [x, y], maker) => {
        const angle = Math.atan2(y - maker[1], x - maker[0]);
        const distance = Math.hypot(x - maker[0], y - maker[1]);
        for (let out = distance; out > 0; out -= Math.max(14 * pen.density, distance / 80)) {
            const spread = Math.min(1, (6 * pen.density) / out);
            waves.moveTo(maker[0] + out * Math.cos(angle - spread), maker[1] + out * Math.sin(angle - spread));
            waves.arc(...maker, out, angle - spread, angle + spread);
        }
    });
    pen.stroke(path, '#f0a0ff', 1.5);
}

/** @type {Drawer} */
function paths(pen, scene) {
    const [ways, ends] = [new Path2D(), new Path2D()];
    for (const { actor, points } of scene.pane.paths ?? []) {
        const start = scene.pixelOf(actor);
        const corners = points.map((point) => scene.camera.pixelOf(...point));
        if (!start || corners.length === 0) continue;
        trace(ways, [start, ...corners]);
        ring(ends, corners[corners.length - 1], 4 * pen.density);
    }
    pen.stroke(ways, '#8fe3ff', 2, [6, 6]);
    pen.stroke(ends, '#8fe3ff', 2);
}

/** @type {Drawer} */
function targets(pen, scene) {
    const gap = 0.35 * scene.camera.unitPixels * pen.density;
    const hunters = scene.actors.filter(({ target, was }) => target && was < 0);
    const path = links(
        scene,
        hunters.map(({ id, target }) => [id, target]),
        (arrows, from, to) => arrow(arrows, from, to, gap, 8 * pen.density),
    );
    pen.stroke(path, '#ff7a6b', 2);
}

/** @type {Drawer} */
function sleep(pen, scene) {
    const { session, camera } = scene;
    const radius = (session.game?.sleepRadius ?? 0) * camera.scale;
    const player = scene.pixelOf(session.frame?.player?.id);
    if (radius > 0 && player) pen.stroke(ring(new Path2D(), player, radius), '#b9c8ff', 1.5, [14, 8]);
    pen.font(12);
    const sleepers = scene.figures.filter(
        ({ actor, look }) => look.creature && actor.was < 0 && !(actor.flags & flag.awake),
    );
    for (const { x, head, size } of sleepers.slice(0, mostLettered)) pen.text('zZ', x + 0.35 * size, head, '#d5defe');
}

/** @type {Drawer} */
function owners(pen, scene) {
    const minions = scene.actors.filter(({ master }) => master);
    const path = links(
        scene,
        minions.map(({ id, master }) => [id, master]),
        (leads, from, to) => {
            trace(leads, [from, to]);
        },
    );
    pen.stroke(path, '#8ff0c0', 2.5, [0.1, 6]);
    const peers = scene.session.frame?.owners ?? [];
    if (peers.length === 0) return;
    pen.font(10.5);
    for (const { actor, x, feet } of scene.figures.filter(({ look }) => look.creature).slice(0, mostLettered)) {
        const owner = peers[actor.owner - 1] ?? 'server';
        pen.text(actor.flags & flag.copy ? `copy from ${owner}` : 'owned here', x, feet + 25 * pen.density, '#8ff0c0');
    }
}

/** @typedef {[import('../viewpoint.js').Overlay, Drawer][]} Layer */
/** @type {Layer} */
export const underActors = [
    ['sight', sight],
    ['noise', noise],
    ['paths', paths],
];
/** @type {Layer} */
export const overActors = [
    ['targets', targets],
    ['sleep', sleep],
    ['owners', owners],
];
