// The keys that are held down to walk. They go by their place on the keyboard, whatever its layout.

/** @type {Record<string, [right: number, down: number] | undefined>} */
const ways = {
    KeyW: [0, -1],
    KeyA: [-1, 0],
    KeyS: [0, 1],
    KeyD: [1, 0],
    ArrowUp: [0, -1],
    ArrowLeft: [-1, 0],
    ArrowDown: [0, 1],
    ArrowRight: [1, 0],
};
const panPixels = 64;

/**
 * @param {import('../main.js').Page} page
 * @returns {(event: KeyboardEvent) => boolean} Takes a key that went down, if it is one of these.
 */
export function walkingKeys({ session, viewpoint, orders }) {
    /** @type {Set<string>} */
    const held = new Set();

    function steer() {
        const [right, down] = [0, 1].map((axis) => [...held].reduce((sum, code) => sum + (ways[code]?.[axis] ?? 0), 0));
        const heading = (Math.atan2(Math.sign(down) * viewpoint.camera.up, Math.sign(right)) * 180) / Math.PI;
        orders.give(right || down ? { do: 'move', heading } : { do: 'stop' });
    }

    addEventListener('keyup', ({ code }) => {
        if (held.delete(code)) steer();
    });
    addEventListener('blur', () => {
        if (held.size === 0) return;
        held.clear();
        steer();
    });

    return ({ code, shiftKey }) => {
        const way = ways[code];
        if (!way) return false;
        if (shiftKey || !session.player) {
            viewpoint.pan(way[0] * panPixels, way[1] * panPixels);
        } else if (!held.has(code)) {
            held.add(code);
            viewpoint.follow('player');
            steer();
        }
        return true;
    };
}
