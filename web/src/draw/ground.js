// Draws a level's ground from squares that are painted once for each zoom.

import { gridPainter } from './grid.js';
import { Plan } from './plan.js';

/** @import { Camera } from './camera.js' */
/** @import { Bounds } from './extent.js' */
/**
 * Paints a part of the level. The brush's origin is the level's, and it counts in pixels.
 * @typedef {(brush: OffscreenCanvasRenderingContext2D, part: Bounds, camera: Camera) => void} Painter
 */

export const backdrop = '#10161a';
const side = 384;
const mostSquares = 160;

/** @type {Painter} */
function paintPlane(brush, [left, top, right, bottom], { scale, unit }) {
    brush.fillStyle = '#3f5a48';
    brush.fillRect(left * scale - 1, top * scale - 1, side + 2, side + 2);
    const step = unit * 4 ** Math.max(0, Math.ceil(Math.log2(32 / (unit * scale)) / 2));
    brush.fillStyle = '#ffffff12';
    for (let x = Math.floor(left / step) * step; x < right; x += step) {
        brush.fillRect(Math.round(x * scale), top * scale, 1, side);
    }
    for (let y = Math.floor(top / step) * step; y < bottom; y += step) {
        brush.fillRect(left * scale, Math.round(y * scale), side, 1);
    }
}

export class Ground {
    /** @type {Plan | undefined} */
    plan;
    /** @type {Painter} */
    #painter = paintPlane;
    /** @type {Map<string, ImageBitmap>} The least recently drawn first. */
    #squares = new Map();
    #scale = 0;

    /**
     * @param {import('../session.js').Session} session
     * @param {() => void} changed
     */
    constructor(session, changed) {
        session.on('level', async (level, tail) => {
            const plan = (this.plan = level.plan && new Plan(level.plan));
            this.#use(plan ? (...given) => plan.paint(...given) : level.grid ? () => {} : paintPlane);
            if (!level.grid) return;
            const images = await Promise.all(level.art?.tilesets.map(({ image }) => session.images.get(image)) ?? []);
            if (session.map?.level !== level) return;
            this.#use(gridPainter(level.grid, level.art, tail, images));
            changed();
        });
    }

    /**
     * @param {CanvasRenderingContext2D} brush
     * @param {Camera} camera
     */
    draw(brush, camera) {
        if (camera.scale !== this.#scale) this.#use(this.#painter);
        this.#scale = camera.scale;
        const { originX, originY } = camera;
        for (let row = Math.floor(-originY / side); row * side + originY < camera.height; ++row) {
            for (let column = Math.floor(-originX / side); column * side + originX < camera.width; ++column) {
                brush.drawImage(this.#square(column, row, camera), column * side + originX, row * side + originY);
            }
        }
    }

    /** @param {Painter} painter */
    #use(painter) {
        this.#painter = painter;
        for (const square of this.#squares.values()) square.close();
        this.#squares.clear();
    }

    /**
     * @param {number} column
     * @param {number} row
     * @param {Camera} camera
     */
    #square(column, row, camera) {
        const key = `${column} ${row}`;
        let square = this.#squares.get(key);
        if (!square) {
            const canvas = new OffscreenCanvas(side, side);
            const brush = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d', { alpha: false }));
            brush.fillStyle = backdrop;
            brush.fillRect(0, 0, side, side);
            brush.translate(-column * side, -row * side);
            const span = side / camera.scale;
            const top = camera.up > 0 ? row * span : -(row + 1) * span;
            this.#painter(brush, [column * span, top, (column + 1) * span, top + span], camera);
            square = canvas.transferToImageBitmap();
        }
        this.#squares.delete(key);
        this.#squares.set(key, square);
        if (this.#squares.size > mostSquares) {
            const [[oldest, image]] = this.#squares;
            image.close();
            this.#squares.delete(oldest);
        }
        return square;
    }
}
