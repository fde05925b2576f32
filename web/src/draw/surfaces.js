// Where sprites and bars are put. Without a GPU each call on a canvas costs microseconds, so a crowd is copied into a
// sheet of pixels instead, and the sheet is drawn once.

/** @import { Sprite } from '../art/sprites.js' */
/**
 * All places are whole pixels.
 * @typedef {object} Surface
 * @property {(sprite: Sprite, left: number, top: number, faint: boolean) => void} sprite
 * @property {(colour: string) => void} dip Sets the colour of bars, as "#rrggbb".
 * @property {(left: number, top: number, width: number, height: number) => void} bar
 * @property {() => void} finish
 */

const faintness = 0.4;

/** @implements {Surface} */
export class Direct {
    #brush;

    /** @param {CanvasRenderingContext2D} brush */
    constructor(brush) {
        this.#brush = brush;
    }

    /** @type {Surface['sprite']} */
    sprite({ image }, left, top, faint) {
        if (faint) this.#brush.globalAlpha = faintness;
        this.#brush.drawImage(image, left, top);
        if (faint) this.#brush.globalAlpha = 1;
    }

    /** @type {Surface['dip']} */
    dip(colour) {
        this.#brush.fillStyle = colour;
    }

    /** @type {Surface['bar']} */
    bar(left, top, width, height) {
        this.#brush.fillRect(left, top, width, height);
    }

    finish() {}
}

/** @type {WeakMap<Sprite, Int32Array>} */
const spritePixels = new WeakMap();

/** @param {Sprite} sprite */
function pixelsOf(sprite) {
    let pixels = spritePixels.get(sprite);
    if (!pixels) {
        const { width, height } = sprite;
        const brush = /** @type {OffscreenCanvasRenderingContext2D} */ (
            new OffscreenCanvas(width, height).getContext('2d')
        );
        brush.drawImage(sprite.image, 0, 0);
        pixels = new Int32Array(brush.getImageData(0, 0, width, height).data.buffer);
        spritePixels.set(sprite, pixels);
    }
    return pixels;
}

/**
 * One pixel over another, each with red in its lowest byte. It is exact where the lower is clear or opaque.
 * @param {number} upper
 * @param {number} alpha
 * @param {number} lower
 */
function over(upper, alpha, lower) {
    if (lower === 0) return (upper & 0xffffff) | (alpha << 24);
    const rest = 256 - alpha;
    const redAndBlue = (Math.imul(upper & 0xff00ff, alpha) + Math.imul(lower & 0xff00ff, rest)) >>> 8;
    const green = ((upper & 0xff00) * alpha + (lower & 0xff00) * rest) >>> 8;
    return (redAndBlue & 0xff00ff) | (green & 0xff00) | ((alpha + (((lower >>> 24) * rest) >>> 8)) << 24);
}

/** @implements {Surface} */
export class Sheet {
    #brush;
    #canvas;
    #picture;
    #pixels;
    #colour = 0;

    /**
     * @param {CanvasRenderingContext2D} brush
     * @param {number} width
     * @param {number} height
     */
    constructor(brush, width, height) {
        this.width = width;
        this.height = height;
        this.#brush = brush;
        this.#canvas = new OffscreenCanvas(width, height);
        this.#picture = new ImageData(width, height);
        this.#pixels = new Int32Array(this.#picture.data.buffer);
    }

    /** @type {Surface['sprite']} */
    sprite(sprite, left, top, faint) {
        const { width, height } = sprite;
        const from = pixelsOf(sprite);
        const to = this.#pixels;
        const [first, last] = [Math.max(0, -left), Math.min(width, this.width - left)];
        for (let y = Math.max(0, -top); y < Math.min(height, this.height - top); ++y) {
            const row = (top + y) * this.width + left;
            for (let x = first; x < last; ++x) {
                const pixel = from[y * width + x];
                if (pixel === 0) continue;
                const alpha = faint ? ((pixel >>> 24) * faintness) | 0 : pixel >>> 24;
                to[row + x] = alpha === 255 ? pixel : over(pixel, alpha, to[row + x]);
            }
        }
    }

    /** @type {Surface['dip']} */
    dip(colour) {
        const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
        this.#colour = (255 << 24) | (blue << 16) | (green << 8) | red;
    }

    /** @type {Surface['bar']} */
    bar(left, top, width, height) {
        const [first, last] = [Math.max(0, left), Math.min(this.width, left + width)];
        for (let y = Math.max(0, top); y < Math.min(this.height, top + height); ++y) {
            for (let x = first; x < last; ++x) this.#pixels[y * this.width + x] = this.#colour;
        }
    }

    finish() {
        this.#canvas.getContext('2d')?.putImageData(this.#picture, 0, 0);
        this.#brush.drawImage(this.#canvas, 0, 0);
        this.#pixels.fill(0);
    }
}
