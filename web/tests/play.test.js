// Playing, and looking at what is played.

import assert from 'node:assert/strict';
import { fromRoot } from './harness.js';
import { pageTest } from './tab.js';

const hasOrder = ({ session }, deed) => session.player.order?.do === deed;

pageTest('a summoned snake poisons a rat, which leaves one corpse to loot, and time runs back', async (bench) => {
    const tab = await bench.play();
    await tab.click(/summon scroll/, '#slots');
    await tab.sees('#nearby li', 'snake');
    await tab.sees('#log', 'snake appeared');

    await tab.clickOn('rat');
    await tab.sees('#inspector h2', 'rat');
    await tab.step(25);
    assert.equal((await tab.figures('rat'))[0].effects[0].stacks, 3);
    await tab.until(() => document.querySelectorAll('#inspector [aria-label="Effects"] li').length === 3);

    await tab.step(400);
    await tab.sees('#inspector h2', 'rat corpse');
    await tab.sees('#inspector', /How it died.*poison/);
    await tab.sees('#log', 'rat died');
    assert.equal(await tab.page.locator('#log li', { hasText: 'died' }).count(), 1);
    assert.equal((await tab.figures('rat corpse')).length, 1);
    assert.equal((await tab.figures('rat')).length, 0);

    await tab.click('Loot', '#inspector');
    await tab.until(hasOrder, 'loot');
    await tab.step(30);
    await tab.openTab('Bag');
    await tab.sees('#bag', 'coin × 7');

    await tab.page.getByRole('slider').fill('25');
    await tab.shows(25);
    await tab.sees('#bag', 'You carry nothing');
    assert.equal((await tab.figures('rat corpse')).length, 0);
    assert.equal((await tab.figures('rat'))[0].effects[0].stacks, 3);
    await tab.until(() => !document.getElementById('log').textContent.includes('died'));

    // From here the future is another.
    await tab.openTab('Actor');
    await tab.sees('#inspector h2', /^rat$/);
    await tab.click('Remove');
    await tab.until(({ session }) => session.frame.time.last === 25);
    await tab.step(400);
    assert.equal((await tab.figures('rat corpse')).length, 0);
});

pageTest('the keyboard alone walks, fights, talks and controls time', async (bench) => {
    const tab = await bench.play();
    await tab.page.keyboard.down('s');
    await tab.step(2);
    await tab.page.keyboard.up('s');
    await tab.step(5);
    const [hero] = await tab.figures('hero');
    assert.deepEqual([hero.x, hero.y], [2.5, 2.5]);

    await tab.press('q');
    await tab.sees('#inspector h2', 'rat');
    await tab.press('e');
    await tab.until(hasOrder, 'attack');
    await tab.step(20);
    await tab.sees('#log', 'rat lost 1 to hero');

    await tab.say('hello');
    await tab.step(2);
    await tab.sees('#heard', 'ferryman: Good evening.');
    await tab.press('3');
    await tab.sees('#log', 'snake appeared');

    await tab.press('.');
    await tab.shows(30);
    await tab.press(',');
    await tab.shows(29);
    await tab.press(']');
    await tab.press('Space');
    await tab.until(({ session }) => session.frame.tick > 32 && session.frame.time.speed === 2);
    await tab.press('?');
    await tab.sees('#help', 'Pause or run');
});

pageTest('a click walks, each overlay draws, and the inspector says why', async (bench) => {
    const tab = await bench.play();
    await tab.click(/summon scroll/);
    await tab.click(/shout/);
    const [hero] = await tab.figures('hero');
    await tab.page.locator('#world').click({ position: { x: hero.pixel.x + 48, y: hero.pixel.y + 3 * 48 } });
    await tab.step(2);

    const picture = () => tab.page.evaluate(() => document.getElementById('world').toDataURL());
    const plain = await picture();
    for (const overlay of ['Targets', 'Sight', 'Noise', 'Paths', 'Sleep', 'Owners']) {
        await tab.click(overlay);
        await tab.until((_, before) => document.getElementById('world').toDataURL() !== before, plain);
        await tab.click(overlay);
        await tab.until((_, before) => document.getElementById('world').toDataURL() === before, plain);
    }

    await tab.step(30);
    const [arrived] = await tab.figures('hero');
    assert.ok(Math.hypot(arrived.x - 3.5, arrived.y - 4.5) < 0.1, `the hero is at ${arrived.x}, ${arrived.y}`);
    await tab.clickOn('snake');
    await tab.sees('#inspector .script', /game\.toml:\d+target = near/);
    await tab.click('Why: max_health');
    await tab.sees('#inspector .answer', '40');

    await tab.page.getByLabel('Which events').selectOption('Effects');
    await tab.until(() => !document.getElementById('log').textContent.includes('appeared'));
    await tab.sees('#log', 'rat got poison from snake');
    await tab.page.getByLabel('Filter events').fill('no such words');
    await tab.sees('#log', 'No such event');
    await tab.sees('#plot', /ms a tick.*\d+ of 5 awake/);
});

pageTest('among sectors the y axis points up', async (bench) => {
    const tab = await bench.play(bench.game, '--start', 'vault');
    await tab.paints('#d9d4c4');
    await tab.page.keyboard.down('w');
    await tab.step(2);
    const [hero] = await tab.figures('hero');
    assert.deepEqual([hero.x, hero.y], [5, 6]);
});

pageTest("the marsh has its own tiles and fits a laptop's screen, and peers are side by side", async (bench) => {
    const tab = await bench.play(fromRoot('games/marsh'));
    await tab.paints('#5f8f4c'); // the village's grass
    const outside = await tab.page.evaluate(() =>
        [...document.querySelectorAll('button, select, input, canvas')]
            .filter((control) => !control.closest('#log'))
            .map((control) => [control.id || control.textContent, control.getBoundingClientRect()])
            .filter(([, { right, bottom }]) => right > innerWidth || bottom > innerHeight),
    );
    assert.deepEqual(outside, []);
    await tab.press('PageUp');
    await tab.sees('#nearby', 'shaman');
    await tab.paints('#4e7349');
    assert.ok(!(await tab.has('#5f8f4c')));

    await tab.openTab('World');
    await tab.page.getByLabel('Scenario', { exact: true }).selectOption({ value: 'sliding-heroes' });
    await tab.click('Open scenario');
    await tab.sees('#panes', /server.*guest/);
    await tab.step(3);
    const titles = await tab.page.locator('#panes h2').allTextContents();
    for (const peer of ['host', 'guest']) {
        const [companion] = await tab.figures('companion', titles.indexOf(peer));
        assert.equal(Boolean(companion.flags & 32), peer === 'guest', `whether the ${peer} has a copy`);
    }
});

pageTest('a player who dies and returns in another level is told why', async (bench) => {
    bench.edit('[kind.hero]\n', `[kind.hero]\nrespawn = { after = 1, at = "spot('vault', 5, 5)" }\n`);
    bench.edit('damage(other, 1)', 'damage(self, 99, by: other)');
    const tab = await bench.play();
    await tab.clickOn('rat', { button: 'right' });
    await tab.until(hasOrder, 'attack');
    await tab.step(30);
    await tab.until(({ session }) => session.frame.level === 'vault');
    await tab.sees('#toast', 'You were killed by rat');
    await tab.sees('#log', 'hero died, killed by rat');
});

pageTest('among sectors small things neither set the scale nor hide a foe', async (bench) => {
    const kegs = Array.from(
        { length: 36 },
        (_, n) => `{ kind = "keg", at = [${4 + (n % 6) / 3}, ${2 + Math.floor(n / 6) / 3}] }`,
    );
    bench.edit('[kind.toad]', '[kind.keg]\nvital = "health"\nbody = { radius = 0.1 }\n[kind.toad]');
    bench.edit('start   = [5, 5]', `start = [5, 5]\nactors = [${kegs}, { kind = "toad", at = [9, 9] }]`);
    const tab = await bench.play(bench.game, '--start', 'vault');
    await tab.sees('#nearby', 'toad');
    await tab.sees('#act', 'Attack: toad');
});

pageTest('the action key takes an attacker at hand before a nearer thing', async (bench) => {
    bench.edit(
        '{ kind = "toad", at = [20.5, 3.5] }',
        '{ kind = "toad", at = [5.5, 1.5] }, { kind = "lever", at = [1.5, 1.5] }',
    );
    bench.edit(
        '[kind.toad]',
        `[kind.lever]\non.interact = "emit('pulled')"\n[kind.toad]\nstates.idle = "wait 2; target = near(9, it is 'hero').first; wait 1"`,
    );
    const tab = await bench.play();
    await tab.sees('#act', 'Use: lever');
    await tab.step(5);
    await tab.sees('#act', 'Attack: toad');
});
