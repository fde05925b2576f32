// A browser tab on the page, as a test uses it. Nothing here waits for a time, only for a condition.

import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import test from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { fromRoot, launchBrowser, start } from './harness.js';

/** How long anything may take before a test gives up. */
const patienceMs = Number(process.env.PATIENCE_MS ?? 45_000);

class Tab {
    constructor(page, inside) {
        this.page = page;
        /** The page's own `page`, from main.js. */
        this.inside = inside;
    }

    press(key) {
        return this.page.keyboard.press(key);
    }

    click(name, within = 'body') {
        return this.page
            .locator(within)
            .getByRole('button', { name, exact: typeof name === 'string' })
            .first()
            .click();
    }

    openTab(name) {
        return this.page.getByRole('tab', { name }).click();
    }

    sees(where, text) {
        return this.page.locator(where).filter({ hasText: text }).first().waitFor();
    }

    async until(condition, argument) {
        const deadline = Date.now() + patienceMs;
        while (!(await this.read(condition, argument))) {
            assert.ok(Date.now() < deadline, `this never came to hold: ${condition}`);
            await setTimeout(25);
        }
    }

    read(question, argument) {
        return this.inside.evaluate(question, argument);
    }

    tick() {
        return this.read(({ session }) => session.frame.tick);
    }

    /** Steps a paused world, and waits until the page has drawn the result. */
    async step(ticks) {
        const goal = (await this.tick()) + ticks;
        await this.read(({ session }, count) => session.send({ do: 'step', ticks: count }), ticks);
        await this.shows(goal);
    }

    async shows(tick) {
        await this.sees('#clock', new RegExp(`tick ${tick}$`));
        await this.drawn();
    }

    drawn() {
        return this.until(({ session, stage }) => stage.scenes[0]?.actors === session.sightings[0]?.actors);
    }

    /** Those of this name that were last drawn. */
    async figures(name, pane = 0) {
        await this.drawn();
        return this.read(
            ({ session, stage }, [wanted, index]) =>
                stage.scenes[index].figures
                    .filter(({ actor }) => session.nameOf(actor) === wanted)
                    .map(({ actor, x, y }) => ({ ...actor, pixel: { x, y } })),
            [name, pane],
        );
    }

    async clickOn(name, options = {}) {
        const [{ pixel }] = await this.figures(name);
        await this.page.locator('#world').click({ position: pixel, ...options });
    }

    async say(words) {
        await this.page.locator('#world').press('Enter');
        await this.page.getByRole('textbox', { name: 'Say' }).fill(words);
        await this.press('Enter');
    }

    /** Waits until the canvas has this colour, given as "#rrggbb". */
    paints(colour) {
        return this.until(hasColour, colour);
    }

    has(colour) {
        return this.read(hasColour, colour);
    }
}

function hasColour(_, colour) {
    const canvas = document.getElementById('world');
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    const wanted = parseInt(colour.slice(1), 16);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
        if ((data[at] << 16) + (data[at + 1] << 8) + data[at + 2] === wanted) ++count;
    }
    return count > 5;
}

/** What one test has: a copy of the game, and ways to start the product and open tabs. All are cleared away after it. */
class Bench {
    folder = mkdtempSync(join(tmpdir(), 'mobwright-page-'));
    game = join(this.folder, 'game');
    problems = [];
    #browser;
    #products = [];

    constructor() {
        cpSync(fromRoot('web/tests/game'), this.game, { recursive: true });
    }

    /** Replaces a text in the game's file, and gives its line. */
    edit(from, to) {
        const file = join(this.game, 'game.toml');
        const text = readFileSync(file, 'utf8');
        assert.ok(text.includes(from), `the game has no ${from}`);
        writeFileSync(file, text.replace(from, to));
        return text.slice(0, text.indexOf(from)).split('\n').length;
    }

    async start(...words) {
        this.#products.push(await start(...words));
        return this.#products.at(-1);
    }

    async open(url, { joins = true } = {}) {
        this.#browser ??= await launchBrowser();
        const page = await this.#browser.newPage({ viewport: { width: 1366, height: 768 } });
        page.setDefaultTimeout(patienceMs);
        page.on('pageerror', (error) => this.problems.push(error.stack));
        page.on(
            'console',
            (message) => /Content Security Policy/.test(message.text()) && this.problems.push(message.text()),
        );
        page.on('request', (request) => {
            const asked = request.url();
            if (/^http/.test(asked) && new URL(asked).origin !== new URL(url).origin)
                this.problems.push(`fetched ${asked}`);
        });
        await page.goto(url);
        const tab = new Tab(page, await page.evaluateHandle(async () => (await import('/main.js')).page));
        if (joins) await tab.sees('#clock', 'tick');
        return tab;
    }

    /** Plays the game, paused at its start. */
    async play(game = this.game, ...flags) {
        return this.open((await this.start('play', game, '--no-open', '--paused', ...flags)).url);
    }

    async clear() {
        await this.#browser?.close();
        for (const product of this.#products) await product.stop();
        rmSync(this.folder, { recursive: true });
    }
}

/** A test that also fails if the page throws, breaks its content policy or fetches from elsewhere. */
export function pageTest(name, body) {
    test(name, async () => {
        const bench = new Bench();
        try {
            await body(bench);
        } finally {
            await bench.clear();
            assert.deepEqual(bench.problems, []);
        }
    });
}
