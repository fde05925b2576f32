// Looks, painted once for each size and pose, so that drawing an actor is one copy of a bitmap.

import { upright } from './creatures.js';
import { box, paint } from './paint.js';
import { things } from './things.js';

/** @typedef {import('./looks.js').Look} Look */
/** @typedef {{image: ImageBitmap, width: number, height: number, feetX: number, feetY: number}} Sprite */

/** These add up. `fallen` lies on its back, and a `corpse` is dull and has a skull beside it. */
export const pose = { left: 1, fallen: 2, corpse: 4, open: 8 };

const mostPixels = 16e6;
/** @type {Map<Look, Map<number, Sprite>>} */
const sprites = new Map();
let pixels = 0;
/** @type {WeakMap<Look, string>} */
const portraits = new WeakMap();

/**
 * @param {import('./paint.js').Brush} brush With its origin at the feet.
 * @param {Look} look
 * @param {number} how
 */
function paintPosed(brush, look, how) {
    if (look.creature) {
        brush.fillStyle = '#0004';
        brush.ellipse(0, -1, how & pose.fallen ? 23 : 17, 6, 0, 0, 2 * Math.PI);
        brush.fill();
    }
    if (how & pose.left) brush.scale(-1, 1);
    if (how & pose.fallen) {
        if (look.shape in upright) brush.transform(0, -0.8, 0.85, 0, 21, -9);
        else brush.transform(0.95, 0, 0, -0.7, 0, -24);
    }
    const drawing = how & pose.open && look.shape === 'door' ? things.doorway : look.drawing;
    paint(brush, drawing, look.colour);
    if (how & pose.corpse) {
        brush.globalCompositeOperation = 'source-atop';
        brush.fillStyle = '#34363c70';
        brush.fillRect(-99, -99, 198, 198);
        brush.globalCompositeOperation = 'source-over';
    }
}

/**
 * @param {Look} look
 * @param {number} width In whole pixels.
 * @param {number} how A sum of `pose`.
 * @returns {Sprite}
 */
export function spriteOf(look, width, how) {
    const key = width * 16 + how;
    const known = sprites.get(look)?.get(key);
    if (known) return known;

    const scale = width / box.width;
    const canvas = new OffscreenCanvas(width, Math.ceil(box.height * scale));
    const brush = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d'));
    const [feetX, feetY] = [Math.round(box.feetX * scale), Math.round(box.feetY * scale)];
    brush.setTransform(scale, 0, 0, scale, feetX, feetY);
    paintPosed(brush, look, how);
    if (how & pose.corpse) {
        brush.setTransform(0.6 * scale, 0, 0, 0.6 * scale, feetX - 12 * scale, feetY + 6 * scale);
        paint(brush, things.skull, look.colour);
    }
    const sprite = { image: canvas.transferToImageBitmap(), width, height: canvas.height, feetX, feetY };

    pixels += width * width;
    if (pixels > mostPixels) {
        sprites.clear();
        pixels = 0;
    }
    sprites.set(look, (sprites.get(look) ?? new Map()).set(key, sprite));
    return sprite;
}

/**
 * @param {Look} look
 * @returns {string} The address of a picture, for an `img`.
 */
export function portraitOf(look) {
    let address = portraits.get(look);
    if (!address) {
        const canvas = Object.assign(document.createElement('canvas'), { width: 96, height: 96 });
        canvas.getContext('2d')?.drawImage(spriteOf(look, 96, 0).image, 0, -6);
        address = canvas.toDataURL();
        portraits.set(look, address);
    }
    return address;
}
