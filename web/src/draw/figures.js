// Draws the actors themselves, with their health.

import { ink } from '../art/paint.js';
import { pose, spriteOf } from '../art/sprites.js';
import { flag } from '../protocol.js';
import { ring, trace } from './pen.js';

/** @import { Pen } from './pen.js' */
/** @import { Figure, Scene } from './scene.js' */
/** @import { Surface } from './surfaces.js' */

/** @param {Figure} figure */
function poseOf({ actor: { facing, was, status, flags }, look }) {
    if (was >= 0) return pose.fallen + pose.corpse;
    if (look.shape === 'door') return flags & (flag.solid | flag.part) ? 0 : pose.open;
    if (status === 'inert') return 0;
    return (Math.cos((facing * Math.PI) / 180) < -0.01 ? pose.left : 0) + (status === 'down' ? pose.fallen : 0);
}

/**
 * A ring on the ground, with a point the way that it faces.
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Figure | undefined} figure
 * @param {string} colour
 * @param {number[]} [dashes]
 */
export function drawRing(pen, scene, figure, colour, dashes) {
    if (!figure) return;
    const { x, feet, size, actor } = figure;
    const radius = Math.max(0.36 * size, 9 * pen.density);
    pen.stroke(ring(new Path2D(), [x, feet], radius, radius / 2), colour, 2, dashes);
    if (actor.status !== 'alive') return;
    /** @type {(turn: number, out: number) => import('../protocol.js').Spot} */
    const point = (turn, out) => {
        const angle = (actor.facing * Math.PI) / 180 + turn;
        return [x + out * radius * Math.cos(angle), feet + ((out * radius) / 2) * Math.sin(angle) * scene.camera.up];
    };
    pen.stroke(trace(new Path2D(), [point(-0.25, 1.1), point(0, 1.45), point(0.25, 1.1)]), colour, 2);
}

/**
 * @param {Pen} pen
 * @param {Figure} figure
 * @param {Scene} scene
 */
function drawTrail(pen, { actor, x, y, size }, { camera }) {
    const angle = Math.atan2((actor.y - actor.previousY) * camera.up, actor.x - actor.previousX);
    const tail = new Path2D();
    trace(tail, [
        [x, y],
        [x - 0.55 * size * Math.cos(angle), y - 0.55 * size * Math.sin(angle)],
    ]);
    pen.brush.strokeStyle = '#fff6d860';
    pen.brush.lineCap = 'round';
    pen.brush.lineWidth = size / 4.5;
    pen.brush.stroke(tail);
}

/**
 * @param {Pen} pen
 * @param {Scene} scene
 * @param {Surface} surface
 * @param {boolean} dimSleepers
 */
export function drawFigures(pen, scene, surface, dimSleepers) {
    for (const figure of scene.figures) {
        const { actor, look, size } = figure;
        const moves = actor.x !== actor.previousX || actor.y !== actor.previousY;
        if (moves && actor.flags & flag.launched) drawTrail(pen, figure, scene);
        const hop = moves && actor.status === 'alive' ? 0.05 * Math.abs(Math.sin(scene.now * 11 + (actor.id % 7))) : 0;
        const sprite = spriteOf(look, size, poseOf(figure));
        const faint = look.shape === 'mark' || (dimSleepers && !(actor.flags & flag.awake));
        surface.sprite(
            sprite,
            Math.round(figure.x) - sprite.feetX,
            Math.round(figure.feet - hop * size) - sprite.feetY,
            faint,
        );
    }
}

/**
 * A bar over each that is hurt. Its length says how much is left; its colour only repeats that.
 * @param {Scene} scene
 * @param {Surface} surface
 */
export function drawHealth(scene, surface) {
    const { density } = scene.camera;
    const hurt = scene.figures.filter(({ actor }) => actor.status !== 'inert' && actor.vital < actor.maxVital);
    const edge = Math.round(density);
    /** @type {(colour: string, border: number, shareOf: (share: number) => number) => void} */
    const pass = (colour, border, shareOf) => {
        surface.dip(colour);
        for (const { actor, x, head, size } of hurt) {
            const width = Math.round(Math.min(0.62 * size, 64 * density));
            const height = size > 30 * density ? 4 * edge : edge;
            const filled = Math.ceil(width * shareOf(actor.vital / actor.maxVital));
            const [left, top] = [Math.round(x - width / 2) - border, Math.round(head) - height - 2 * edge - border];
            if (filled > 0) surface.bar(left, top, filled + 2 * border, height + 2 * border);
        }
    };
    pass(ink, edge, () => 1);
    pass('#7ddc6a', 0, (share) => (share > 0.35 ? share : 0));
    pass('#ff7a5c', 0, (share) => (share > 0.35 ? 0 : share));
}
