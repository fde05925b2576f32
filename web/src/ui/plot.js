// The plot of tick time, as bars, and of awake actors, as a line.

import { byId, paced } from './dom.js';

const mostSamples = 140;

/** @param {import('../main.js').Page} page */
export function attachPlot({ session }) {
    const canvas = byId('curves', HTMLCanvasElement);
    const brush = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    /** @type {import('../protocol.js').Frame['samples']} */
    let samples = [];

    const update = paced(() => {
        const { awake = 0, actors = 0 } = session.frame?.census ?? {};
        const [slowest, busiest] = [1, 2].map((column) => Math.max(0, ...samples.map((sample) => sample[column])));
        const mean = samples.reduce((sum, [, ms]) => sum + ms, 0) / Math.max(1, samples.length);
        byId('tick-time').textContent = mean > 0 ? `${mean.toPrecision(2)} ms a tick` : 'no tick timed';
        byId('awake').textContent = `${awake} of ${actors} awake`;
        canvas.title = `The last ${samples.length} ticks: at most ${slowest.toPrecision(2)} ms, and ${busiest} awake`;

        const width = (canvas.width = Math.round(canvas.clientWidth * devicePixelRatio));
        const height = (canvas.height = Math.round(canvas.clientHeight * devicePixelRatio));
        const step = width / mostSamples;
        brush.fillStyle = '#ffd75e';
        samples.forEach(([, ms, count], index) => {
            const x = width - (samples.length - index) * step;
            brush.fillRect(x, height, step, (-0.6 * height * ms) / (slowest || 1));
            brush.lineTo(x, height * (0.95 - (0.8 * count) / (busiest || 1)));
        });
        brush.strokeStyle = '#8fe3ff';
        brush.lineWidth = 1.5 * devicePixelRatio;
        brush.stroke();
    });

    session.on('frame', (frame) => {
        samples = [...samples.filter(([tick]) => tick <= frame.tick), ...frame.samples].slice(-mostSamples);
        update();
    });
}
