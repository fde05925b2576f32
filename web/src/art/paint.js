// Paints a drawing. One is a list of parts with semicolons between them, from the back to the front. A part is a
// letter for its paint, a colon and a width if it is a line, and then an SVG path or an ellipse: `@x y rx ry`.
// The paints b, l and d are a look's own colour, lighter and darker. A drawing fits in 64 by 72.

/** @typedef {[hue: number, saturation: number, lightness: number]} Colour */
/** @typedef {OffscreenCanvasRenderingContext2D | CanvasRenderingContext2D} Brush */

export const ink = '#17191c';
/** The box of every drawing, and where in it the feet are. */
export const box = { width: 64, height: 72, feetX: 32, feetY: 61 };

/** @type {Record<string, string>} */
const paints = {
    c: '#8ff0ff',
    e: '#f5f1e6',
    g: '#f2c94c',
    i: '#41464f',
    k: ink,
    m: '#b9c2cc',
    o: '#f2803a',
    p: '#eba3a8',
    r: '#d2473f',
    s: '#f1c49b',
    w: '#8d5f38',
    z: '#a3b98a',
};

/**
 * @param {Colour} colour
 * @param {number} [lighter] In percentage points.
 * @returns {string}
 */
export function css([hue, saturation, lightness], lighter = 0) {
    return `hsl(${hue} ${saturation}% ${Math.max(8, Math.min(94, lightness + lighter))}%)`;
}

/**
 * @param {string} text
 * @returns {{letter: string, width: number, path: Path2D}}
 */
function partOf(text) {
    const [, letter, width, shape] = /^\s*(\w)(?::([\d.]+))? (.*)$/s.exec(text) ?? [];
    const path = new Path2D(shape.startsWith('@') ? '' : shape);
    if (shape.startsWith('@')) {
        const [x, y, across, down] = (shape.match(/-?[\d.]+/g) ?? []).map(Number);
        path.ellipse(x, y, across, down, 0, 0, 2 * Math.PI);
    }
    return { letter, width: Number(width ?? 0), path };
}

/**
 * Paints it around the brush's origin, with one outline around the whole.
 * @param {Brush} brush
 * @param {string} drawing
 * @param {Colour} colour
 */
export function paint(brush, drawing, colour) {
    const parts = drawing.split(';').map(partOf);
    /** @type {Record<string, string>} */
    const palette = { ...paints, b: css(colour), l: css(colour, 20), d: css(colour, -14) };
    brush.lineCap = brush.lineJoin = 'round';
    brush.strokeStyle = ink;
    for (const part of parts) {
        brush.lineWidth = part.width + 3.4;
        brush.stroke(part.path);
    }
    for (const part of parts) {
        brush.fillStyle = brush.strokeStyle = palette[part.letter];
        brush.lineWidth = part.width || 1;
        if (part.width) brush.stroke(part.path);
        else brush.fill(part.path);
    }
}
