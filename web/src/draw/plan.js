// Paints a level of sectors from above: higher floors are lighter, and what is shut is hatched.

import { line } from '../protocol.js';

/** @import { Spot } from '../protocol.js' */
/** @import { Camera } from './camera.js' */
/** @typedef {import('../art/paint.js').Brush} Brush */

/**
 * Joins a sector's edges into rings. One that does not close is closed by a straight line.
 * @param {[Spot, Spot][]} edges
 */
function outlineOf(edges) {
    /** @type {Map<string, Spot[]>} */
    const onward = new Map();
    for (const [from, to] of edges) onward.set(String(from), [...(onward.get(String(from)) ?? []), to]);
    const path = new Path2D();
    for (const [from] of edges) {
        let next = onward.get(String(from))?.pop();
        if (next) path.moveTo(...from);
        for (; next; next = onward.get(String(next))?.pop()) path.lineTo(...next);
        path.closePath();
    }
    return path;
}

function hatching() {
    const canvas = new OffscreenCanvas(8, 8);
    const brush = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d'));
    brush.fillStyle = '#4d4230';
    brush.fillRect(0, 0, 8, 8);
    brush.strokeStyle = '#a8853f';
    brush.lineWidth = 2;
    brush.stroke(new Path2D('M-2 2L2-2M0 8L8 0M6 10L10 6'));
    return canvas;
}

export class Plan {
    /** @type {Path2D[]} One for each sector. */
    outlines;
    #sectors;
    #floors;
    #hatching = hatching();
    #lines = { wall: new Path2D(), bar: new Path2D(), step: new Path2D(), door: new Path2D() };

    /** @param {import('../protocol.js').Plan} plan */
    constructor({ lines, sectors }) {
        this.#sectors = sectors;
        this.#floors = [...new Set(sectors.map(([floor]) => floor))].sort((a, b) => a - b);
        /** @type {[Spot, Spot][][]} */
        const edges = sectors.map(() => []);
        for (const [x1, y1, x2, y2, front, back, flags] of lines) {
            if (front !== back) {
                edges[front]?.push([
                    [x1, y1],
                    [x2, y2],
                ]);
                edges[back]?.push([
                    [x2, y2],
                    [x1, y1],
                ]);
            }
            const crossing = flags & line.stops ? 'bar' : flags & line.opens ? 'door' : 'step';
            const sort = front < 0 || back < 0 ? 'wall' : crossing;
            if (sort === 'step' && sectors[front][0] === sectors[back][0]) continue;
            this.#lines[sort].moveTo(x1, y1);
            this.#lines[sort].lineTo(x2, y2);
        }
        this.outlines = edges.map(outlineOf);
    }

    /** @type {import('./ground.js').Painter} */
    paint(brush, _, camera) {
        const { scale, density } = camera;
        brush.scale(scale, -scale);
        brush.lineWidth = 1 / scale;
        this.#sectors.forEach(([floor, ceiling], sector) => {
            this.#fill(brush, sector, floor, ceiling, scale);
            brush.strokeStyle = brush.fillStyle; // closes the hairline between two fills
            brush.stroke(this.outlines[sector]);
        });
        const thick = (Math.max(1.2, Math.min(4, camera.unitPixels / 10)) * density) / scale;
        /** @type {(path: Path2D, paint: string, width: number) => void} */
        const stroke = (path, paint, width) => {
            brush.strokeStyle = paint;
            brush.lineWidth = width;
            brush.stroke(path);
        };
        brush.lineCap = 'round';
        stroke(this.#lines.step, '#0b101470', thick / 2);
        stroke(this.#lines.door, '#e6b450', thick / 2);
        stroke(this.#lines.wall, '#0b101450', thick * 3);
        stroke(this.#lines.wall, '#d9d4c4', thick);
        brush.setLineDash([thick, 2 * thick]);
        stroke(this.#lines.bar, '#d9d4c4', thick / 1.5);
    }

    /**
     * Paints over the sectors whose floors or ceilings have moved.
     * @param {CanvasRenderingContext2D} brush
     * @param {Camera} camera
     * @param {NonNullable<import('../protocol.js').Pane['heights']>} heights
     */
    drawMoved(brush, camera, heights) {
        brush.save();
        brush.transform(camera.scale, 0, 0, -camera.scale, camera.originX, camera.originY);
        for (const [sector, floor, ceiling] of heights) this.#fill(brush, sector, floor, ceiling, camera.scale);
        brush.restore();
    }

    /**
     * @param {Brush} brush
     * @param {number} sector
     * @param {number} floor
     * @param {number} ceiling
     * @param {number} scale
     */
    #fill(brush, sector, floor, ceiling, scale) {
        const shut = ceiling <= floor ? brush.createPattern(this.#hatching, 'repeat') : null;
        shut?.setTransform(new DOMMatrix().scale(1 / scale));
        const rank = this.#floors.filter((other) => other < floor).length / this.#floors.length;
        brush.fillStyle = shut ?? `hsl(${205 - 45 * rank} ${20 - 10 * rank}% ${23 + 25 * rank}%)`;
        brush.fill(this.outlines[sector], 'evenodd');
    }
}
