// Paints a level of cells: plain ground, walls and water, under whatever tiles the map has.

import { bytesOf, cell } from '../protocol.js';
import { Tiles } from './tiles.js';

/** @import { Art, Level } from '../protocol.js' */
/** @typedef {(x: number, y: number, left: number, top: number, width: number, height: number) => void} Visitor */

const colours = { open: '#5d7f50', water: '#37798a', wall: '#40444c' };
/** Below this many pixels a cell, only its plain colour is drawn. */
const fewestForDetail = 6;
/** How strongly a tile that only marks a cell shows on the ground. */
const tint = 0.4;

/** @param {number} flags */
const sortOf = (flags) => (flags & cell.stopsAll ? 'wall' : flags & cell.stopsFeet ? 'water' : 'open');

/**
 * One pixel for each cell.
 * @param {Uint8Array} cells
 * @param {number} width
 * @param {number} height
 */
function overviewOf(cells, width, height) {
    const picture = new ImageData(width, height);
    const pixels = new DataView(picture.data.buffer);
    const paints = [0, 1, 2, 3].map((flags) => parseInt(`${colours[sortOf(flags)].slice(1)}ff`, 16));
    cells.forEach((flags, index) => pixels.setUint32(4 * index, paints[flags & 3]));
    const canvas = new OffscreenCanvas(width, height);
    canvas.getContext('2d')?.putImageData(picture, 0, 0);
    return canvas;
}

/**
 * Gives flat cells some relief: walls have a lit edge and a face, water has a bank, and open ground has specks.
 * @param {OffscreenCanvasRenderingContext2D} brush
 * @param {(x: number, y: number) => string} sortAt
 * @returns {Visitor}
 */
function relief(brush, sortAt) {
    return (x, y, left, top, width, height) => {
        /** @type {(paint: string, across: number, down: number, wide: number, tall: number) => void} */
        const patch = (paint, across, down, wide, tall) => {
            brush.fillStyle = paint;
            brush.fillRect(left + across * width, top + down * height, wide * width, tall * height);
        };
        const sort = sortAt(x, y);
        const scatter = Math.imul(Math.imul(x + 7, 374761393) ^ Math.imul(y + 3, 668265263), 1274126177) >>> 12;
        const [across, down] = [0.1 + (scatter % 13) / 20, 0.15 + (scatter % 11) / 18];
        if (sort === 'wall') {
            patch('#ffffff0a', across, down * 0.7, 0.28, 0.14);
            if (sortAt(x, y - 1) !== sort) patch('#ffffff38', 0, 0, 1, 0.07);
            if (sortAt(x - 1, y) !== sort) patch('#ffffff20', 0, 0, 0.06, 1);
            if (sortAt(x + 1, y) !== sort) patch('#00000040', 0.94, 0, 0.06, 1);
            if (sortAt(x, y + 1) !== sort) patch('#00000060', 0, 0.68, 1, 0.32);
            return;
        }
        if ((x + y) % 2 === 0) patch('#ffffff07', 0, 0, 1, 1);
        if (sort === 'water') patch('#ffffff30', across, down, 0.28, 0.04);
        else if (scatter % 3 === 0) patch(scatter % 2 ? '#ffffff1c' : '#00000020', across, down, 0.08, 0.06);
        if (sortAt(x, y - 1) !== sort && sortAt(x, y - 1) !== 'water') patch('#00000030', 0, 0, 1, 0.16);
    };
}

/**
 * @param {NonNullable<Level['grid']>} grid
 * @param {Art | undefined} art
 * @param {DataView} tail
 * @param {(ImageBitmap | undefined)[]} images
 * @returns {import('./ground.js').Painter}
 */
export function gridPainter({ width, height, cells: slice }, art, tail, images) {
    const cells = bytesOf(tail, slice);
    const overview = overviewOf(cells, width, height);
    const tiles = art && new Tiles(art, tail, images);
    const pictorial = tiles?.pictorial;
    /** @type {(x: number, y: number) => string} */
    const sortAt = (x, y) => (x < 0 || y < 0 || x >= width || y >= height ? 'wall' : sortOf(cells[y * width + x]));

    return (brush, [left, top, right, bottom], { scale }) => {
        brush.imageSmoothingEnabled = scale < 1;
        brush.drawImage(overview, 0, 0, Math.round(width * scale), Math.round(height * scale));
        if (scale < fewestForDetail) return;
        const beyond = Math.min(16, tiles?.overhang ?? 0);
        /** @param {Visitor} visit */
        const eachCell = (visit) => {
            for (let y = Math.max(0, Math.floor(top)); y < Math.min(height, bottom + beyond); ++y) {
                for (let x = Math.max(0, Math.floor(left) - beyond); x < Math.min(width, right); ++x) {
                    const [across, down] = [Math.round(x * scale), Math.round(y * scale)];
                    visit(x, y, across, down, Math.round((x + 1) * scale) - across, Math.round((y + 1) * scale) - down);
                }
            }
        };
        brush.imageSmoothingQuality = 'medium';
        const layers = tiles?.layerCount ?? 0;
        for (let layer = 0; layer < layers; ++layer) {
            eachCell((x, y, ...square) => {
                // Where tiles only mark cells, an area's tint must not make a wall look like open ground.
                const reversed = !pictorial && sortAt(x, y) === 'wall';
                brush.globalAlpha = pictorial || reversed ? 1 : tint;
                tiles?.draw(brush, y * width + x, ...square, reversed ? layers - 1 - layer : layer);
            });
        }
        brush.globalAlpha = 1;
        if (!pictorial) eachCell(relief(brush, sortAt));
    };
}
