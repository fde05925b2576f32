// Frames a second with 5,000 moving actors in view, in Chromium without a GPU. docs/play.md has the method.

import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fromRoot, launchBrowser, start } from '../tests/harness.js';

const [columns, rows, margin] = [100, 50, 4];
const actors = columns * rows;
const [warmSeconds, seconds] = [2, 10];
// None is green, or a few of its pixels could pass for the ground's.
const kinds = ['rat', 'red snake', 'knight', 'wizard', 'wolf'];

function levelText() {
    const crowd = Array.from({ length: actors }, (_, index) => {
        const at = [margin + (index % columns), margin + Math.floor(index / columns)];
        return `{ kind = "${kinds[index % kinds.length]}", at = [${at}] },`;
    });
    const ground = `${'.'.repeat(columns + 2 * margin)}\n`.repeat(rows + 2 * margin);
    return `[level.field]\nrows = """\n${ground}"""\nactors = [\n${crowd.join('\n')}\n]\n`;
}

/** Runs in the page. A frame counts only if the stage drew anew in it. */
async function measure([warmMs, ms]) {
    const { stage, session } = (await import('/main.js')).page;
    const nextFrame = () => new Promise(requestAnimationFrame);
    await new Promise((resolve) => setTimeout(resolve, warmMs));

    const frames = [];
    const began = await nextFrame();
    const firstTick = session.frame.tick;
    let [scene, last, now] = [stage.scenes[0], began, began];
    while (now - began < ms) {
        now = await nextFrame();
        if (stage.scenes[0] === scene) continue;
        scene = stage.scenes[0];
        let moving = 0;
        for (const { actor } of scene.figures) if (actor.x !== actor.previousX || actor.y !== actor.previousY) ++moving;
        frames.push({ ms: now - last, drawn: scene.figures.length, moving });
        last = now;
    }
    return { frames, ms: now - began, ticks: session.frame.tick - firstTick };
}

/**
 * Runs in the page, and reads the canvas itself: how many actors have something other than the ground's green at their
 * place, and the share of all pixels that change in a second.
 */
async function evidence() {
    const { stage } = (await import('/main.js')).page;
    const canvas = document.getElementById('world');
    const read = () =>
        new Uint32Array(canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    const isGround = (pixel) =>
        [0x5d, 0x7f, 0x50].every((part, byte) => Math.abs(((pixel >>> (8 * byte)) & 255) - part) < 20);
    const before = read();
    const painted = stage.scenes[0].figures.filter(({ x, y }) =>
        [-1, 0, 1].some((down) => !isGround(before[(Math.round(y) + down) * canvas.width + Math.round(x)])),
    );
    await new Promise((resolve) => setTimeout(resolve, 1000));
    const changed = read().filter((pixel, index) => pixel !== before[index]);
    return { painted: painted.length, changed: changed.length / before.length };
}

async function run(game) {
    const product = await start('play', game, '--no-open');
    let browser;
    try {
        browser = await launchBrowser();
        const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
        await page.goto(product.url);
        await page.locator('#awake', { hasText: `${actors} of ${actors}` }).waitFor();
        const { frames, ms, ticks } = await page.evaluate(measure, [1000 * warmSeconds, 1000 * seconds]);
        const { painted, changed } = await page.evaluate(evidence);
        const times = frames.map((frame) => frame.ms).sort((a, b) => a - b);
        const rounded = (value) => Number(value.toFixed(2));
        return {
            browser: browser.version(),
            actors,
            frames_per_second: rounded((1000 * frames.length) / ms),
            median_frame_ms: rounded(times[times.length >> 1]),
            p99_frame_ms: rounded(times[Math.floor(0.99 * times.length)]),
            ticks_per_second: rounded((1000 * ticks) / ms),
            fewest_drawn: Math.min(...frames.map((frame) => frame.drawn)),
            fewest_moving: Math.min(...frames.map((frame) => frame.moving)),
            found_on_canvas: painted,
            pixels_changed: rounded(changed),
        };
    } finally {
        await browser?.close();
        await product.stop();
    }
}

const flags = process.argv.slice(2);
if (flags.some((flag) => flag !== '--json')) {
    console.error('usage: ./dev bench page [--json]');
    process.exit(2);
}
const game = mkdtempSync(join(tmpdir(), 'mobwright-crowd-'));
cpSync(fromRoot('web/bench/game'), game, { recursive: true });
writeFileSync(join(game, 'field.toml'), levelText());
const figures = await run(game).finally(() => rmSync(game, { recursive: true }));

if (flags.includes('--json')) console.log(JSON.stringify(figures));
else
    for (const [name, value] of Object.entries(figures))
        console.log(name.replaceAll('_', ' ').padEnd(20), String(value));
const drawn = Math.min(figures.fewest_drawn, figures.found_on_canvas);
if (!(drawn === actors && figures.fewest_moving >= 0.9 * actors && figures.pixels_changed > 0.25)) {
    console.error('error: the crowd was not all drawn and moving, so these figures prove nothing');
    process.exitCode = 1;
}
