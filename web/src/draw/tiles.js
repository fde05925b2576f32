// A map's own tiles.

import { wordsOf } from '../protocol.js';

const [mirrored, upended, transposed, gidBits] = [0x80000000, 0x40000000, 0x20000000, 0x0fffffff];

export class Tiles {
    /** @type {Map<number, OffscreenCanvas | undefined>} */
    #cuts = new Map();
    #art;
    #images;
    #layers;

    /**
     * @param {import('../protocol.js').Art} art
     * @param {DataView} tail
     * @param {(ImageBitmap | undefined)[]} images One for each tileset.
     */
    constructor(art, tail, images) {
        this.#art = art;
        this.#images = images;
        this.#layers = art.layers.map(({ opacity, gids }) => ({ opacity, gids: wordsOf(tail, gids) }));
    }

    /** Whether they make a picture. A tile or two only mark where the walls are. */
    get pictorial() {
        const seen = new Set();
        for (const { gids } of this.#layers) {
            for (const gid of gids) {
                if (gid && this.#cut(gid) && seen.add(gid).size > 2) return true;
            }
        }
        return false;
    }

    /**
     * Draws one layer of one cell. A tile that is larger than a cell stands on the cell's bottom left corner.
     * @param {OffscreenCanvasRenderingContext2D} brush
     * @param {number} index
     * @param {number} left
     * @param {number} top
     * @param {number} width
     * @param {number} height
     * @param {number} layer
     */
    draw(brush, index, left, top, width, height, layer) {
        const { opacity, gids } = this.#layers[layer];
        const tile = gids[index] ? this.#cut(gids[index]) : undefined;
        if (!tile) return;
        const tall = (height * tile.height) / this.#art.tileHeight;
        const { globalAlpha } = brush;
        brush.globalAlpha = globalAlpha * opacity;
        brush.imageSmoothingEnabled = width < 2 * this.#art.tileWidth || this.#art.tileWidth > 32;
        brush.drawImage(tile, left, top + height - tall, (width * tile.width) / this.#art.tileWidth, tall);
        brush.globalAlpha = globalAlpha;
    }

    get layerCount() {
        return this.#layers.length;
    }

    /** How many cells the largest tile reaches beyond its own. */
    get overhang() {
        const { tilesets, tileWidth, tileHeight } = this.#art;
        const spans = tilesets.flatMap((set) => [set.tileWidth / tileWidth, set.tileHeight / tileHeight]);
        return Math.ceil(Math.max(1, ...spans)) - 1;
    }

    /**
     * Each is cut out by itself, so that scaling takes nothing from its neighbours in the image.
     * @param {number} gid With its flip bits.
     */
    #cut(gid) {
        if (this.#cuts.has(gid)) return this.#cuts.get(gid);
        const which = this.#art.tilesets.filter(({ firstGid }) => firstGid <= (gid & gidBits)).length - 1;
        const image = this.#images[which];
        let tile;
        if (image) {
            const { firstGid, tileWidth: width, tileHeight: height, margin, spacing } = this.#art.tilesets[which];
            const columns = Math.max(1, Math.floor((image.width - 2 * margin + spacing) / (width + spacing)));
            const number = (gid & gidBits) - firstGid;
            tile = gid & transposed ? new OffscreenCanvas(height, width) : new OffscreenCanvas(width, height);
            const brush = /** @type {OffscreenCanvasRenderingContext2D} */ (tile.getContext('2d'));
            if (gid & mirrored) brush.transform(-1, 0, 0, 1, tile.width, 0);
            if (gid & upended) brush.transform(1, 0, 0, -1, 0, tile.height);
            if (gid & transposed) brush.transform(0, 1, 1, 0, 0, 0);
            brush.drawImage(
                image,
                -margin - (number % columns) * (width + spacing),
                -margin - Math.floor(number / columns) * (height + spacing),
            );
        }
        this.#cuts.set(gid, tile);
        return tile;
    }
}
