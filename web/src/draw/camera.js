// Turns places in a level into pixels of a pane, and back. Pixels are the canvas's own unless they are called CSS.

/** @import { Spot } from '../protocol.js' */
/** @import { Bounds } from './extent.js' */

const [fewestUnitPixels, mostUnitPixels, mostWhenFitted] = [0.25, 160, 64];

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

export class Camera {
    /** The place in the middle of each pane. */
    x = 0;
    y = 0;
    /** Pixels for each unit of the level. */
    scale = 48;
    /** See `unitOf`. */
    unit = 1;
    /** It is -1 where the y axis points up the screen. */
    up = 1;
    /** @type {Bounds | undefined} */
    bounds;
    /** Pixels for each CSS pixel. */
    density = 1;
    /** Of one pane. */
    width = 1;
    height = 1;
    columns = 1;

    #whole = [1, 1];
    #panes = 1;

    /** The size of `unit`, in CSS pixels. */
    get unitPixels() {
        return (this.scale * this.unit) / this.density;
    }

    /** Where the level's origin is. It is a whole pixel, so that cached ground lines up with all else. */
    get originX() {
        return Math.round(this.width / 2 - this.x * this.scale);
    }

    get originY() {
        return Math.round(this.height / 2 - this.y * this.scale * this.up);
    }

    /**
     * @param {number} width Of the whole canvas.
     * @param {number} height
     * @param {number} density
     */
    resize(width, height, density) {
        this.scale *= density / this.density;
        this.density = density;
        this.#whole = [width, height];
        this.split(this.#panes);
    }

    /** @param {number} panes */
    split(panes) {
        this.#panes = Math.max(1, panes);
        this.columns = panes <= 3 ? this.#panes : Math.ceil(Math.sqrt(panes));
        this.width = Math.floor(this.#whole[0] / this.columns);
        this.height = Math.floor(this.#whole[1] / Math.ceil(this.#panes / this.columns));
    }

    /**
     * @param {number} pane
     * @returns {Spot} Its top left corner on the canvas.
     */
    cornerOf(pane) {
        return [(pane % this.columns) * this.width, Math.floor(pane / this.columns) * this.height];
    }

    /**
     * @param {number} x
     * @param {number} y
     * @returns {Spot}
     */
    pixelOf(x, y) {
        return [this.originX + x * this.scale, this.originY + y * this.scale * this.up];
    }

    /**
     * @param {number} left In CSS pixels of the whole canvas.
     * @param {number} top
     * @returns {{pane: number, pixel: Spot, place: Spot}}
     */
    under(left, top) {
        const [x, y] = [Math.max(0, left * this.density), Math.max(0, top * this.density)];
        const pane = Math.floor(y / this.height) * this.columns + Math.floor(x / this.width);
        const [across, down] = [x % this.width, y % this.height];
        return {
            pane: Math.min(pane, this.#panes - 1),
            pixel: [across, down],
            place: [(across - this.originX) / this.scale, ((down - this.originY) / this.scale) * this.up],
        };
    }

    /**
     * @param {number} margin A share of the pane's size, on every side.
     * @returns {Bounds}
     */
    region(margin) {
        const [across, down] = [this.width, this.height].map((side) => (side * (0.5 + margin)) / this.scale);
        return [this.x - across, this.y - down, this.x + across, this.y + down];
    }

    /**
     * Looks at a place, but shows little beyond the level's edges.
     * @param {number} x
     * @param {number} y
     */
    track(x, y) {
        /** @type {(at: number, low: number, high: number, pixels: number) => number} */
        const within = (at, low, high, pixels) => {
            const half = pixels / 2 / this.scale;
            return high - low <= 2 * half ? (low + high) / 2 : clamp(at, low + half, high - half);
        };
        const [left, top, right, bottom] = this.bounds ?? [-Infinity, -Infinity, Infinity, Infinity];
        this.x = within(x, left, right, this.width);
        this.y = within(y, top, bottom, this.height);
    }

    /**
     * @param {number} right In CSS pixels.
     * @param {number} down
     */
    pan(right, down) {
        const [left, top, most, bottom] = this.bounds ?? [-Infinity, -Infinity, Infinity, Infinity];
        this.x = clamp(this.x + (right * this.density) / this.scale, left, most);
        this.y = clamp(this.y + ((down * this.density) / this.scale) * this.up, top, bottom);
    }

    /**
     * @param {number} factor
     * @param {Spot} [around]
     */
    zoom(factor, around = [this.x, this.y]) {
        const change = clamp(this.unitPixels * factor, fewestUnitPixels, mostUnitPixels) / this.unitPixels;
        this.scale *= change;
        this.x = around[0] + (this.x - around[0]) / change;
        this.y = around[1] + (this.y - around[1]) / change;
    }

    /** @param {Bounds} bounds */
    fit([left, top, right, bottom]) {
        // The margins leave room for the labels of those at the edges.
        const [across, down] = [this.width - 100 * this.density, this.height - 30 * this.density];
        const scale = Math.min(across / (right - left), down / (bottom - top));
        this.zoom(Math.min(scale / this.scale, mostWhenFitted / this.unitPixels));
        [this.x, this.y] = [(left + right) / 2, (top + bottom) / 2];
    }
}
