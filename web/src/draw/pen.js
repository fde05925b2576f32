// Strokes and lettering that stay legible on any ground. Sizes are in CSS pixels, and places in the canvas's own.

import { ink } from '../art/paint.js';

/** @import { Spot } from '../protocol.js' */

export class Pen {
    /**
     * @param {CanvasRenderingContext2D} brush
     * @param {number} density
     */
    constructor(brush, density) {
        this.brush = brush;
        this.density = density;
    }

    /** @param {number} size */
    font(size) {
        this.brush.font = `600 ${size * this.density}px system-ui, sans-serif`;
        this.brush.textAlign = 'center';
        this.brush.textBaseline = 'middle';
        this.brush.lineJoin = 'round';
    }

    /**
     * @param {string} words
     * @param {number} x
     * @param {number} y
     * @param {string} colour
     */
    text(words, x, y, colour) {
        this.brush.strokeStyle = ink;
        this.brush.lineWidth = 3 * this.density;
        this.brush.strokeText(words, x, y);
        this.brush.fillStyle = colour;
        this.brush.fillText(words, x, y);
    }

    /**
     * @param {Path2D} path
     * @param {string} colour
     * @param {number} width
     * @param {number[]} [dashes]
     */
    stroke(path, colour, width, dashes = []) {
        const { brush, density } = this;
        brush.lineCap = brush.lineJoin = 'round';
        brush.setLineDash(dashes.map((length) => length * density));
        brush.strokeStyle = `${ink}80`;
        brush.lineWidth = (width + 2) * density;
        brush.stroke(path);
        brush.strokeStyle = colour;
        brush.lineWidth = width * density;
        brush.stroke(path);
        brush.setLineDash([]);
    }

    /**
     * A rounded box around its middle.
     * @param {Spot} middle
     * @param {number} width In the canvas's pixels.
     * @param {number} height Likewise.
     * @param {string} colour
     */
    plate([x, y], width, height, colour) {
        this.brush.beginPath();
        this.brush.roundRect(x - width / 2, y - height / 2, width, height, 7 * this.density);
        this.brush.fillStyle = colour;
        this.brush.fill();
    }
}

/**
 * @param {Path2D} path
 * @param {Spot[]} points
 */
export function trace(path, points) {
    points.forEach((point, index) => (index === 0 ? path.moveTo(...point) : path.lineTo(...point)));
    return path;
}

/**
 * @param {Path2D} path
 * @param {Spot} middle
 * @param {number} across
 * @param {number} [down]
 */
export function ring(path, [x, y], across, down = across) {
    path.moveTo(x + across, y);
    path.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
    return path;
}

/**
 * @param {Path2D} path
 * @param {Spot} from
 * @param {Spot} to
 * @param {number} gap Left at each end.
 * @param {number} head
 */
export function arrow(path, [x1, y1], [x2, y2], gap, head) {
    const angle = Math.atan2(y2 - y1, x2 - x1);
    /** @type {(from: Spot, length: number, turn?: number) => Spot} */
    const along = ([x, y], length, turn = 0) => [
        x + length * Math.cos(angle + turn),
        y + length * Math.sin(angle + turn),
    ];
    const short = Math.min(gap, Math.hypot(x2 - x1, y2 - y1) / 3);
    const tip = along([x2, y2], -short);
    trace(path, [along([x1, y1], short), tip]);
    return trace(path, [along(tip, -head, 0.5), tip, along(tip, -head, -0.5)]);
}
