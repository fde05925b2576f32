// A designer's tools, and editing while the game runs.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { command } from './harness.js';
import { pageTest } from './tab.js';

pageTest('a saved file is reloaded, and a mistake shows with its line while the game goes on', async (bench) => {
    const tab = await bench.play();
    await tab.click(/summon scroll/);
    await tab.step(25);
    bench.edit('max_health = 40', 'max_health = 55');
    await tab.sees('#gauges', '40 / 55');
    assert.equal((await tab.figures('rat'))[0].effects[0].stacks, 3);

    const line = bench.edit("apply(target, 'poison')", "apply(target, 'posion')");
    await tab.sees('#findings', `game.toml:${line}:`);
    await tab.sees('#findings mark', 'posion');
    await tab.sees('#findings', "did you mean 'poison'");
    await tab.step(30);
    await tab.sees('#log', 'rat lost 5 to poison');

    bench.edit('posion', 'poison');
    await tab.page.locator('#findings').waitFor({ state: 'hidden' });
});

pageTest('spawning, an effect by hand, a save, a restart, a recording and a failed scenario', async (bench) => {
    const tab = await bench.play();
    const choose = (label, value) => tab.page.getByLabel(label, { exact: true }).selectOption(value);
    await tab.openTab('World');
    await choose('Kind', 'toad');
    await tab.click('Spawn');
    await tab.click('Apply');
    await tab.sees('#log', 'hero got poison');
    await tab.step(7);
    assert.equal((await tab.figures('toad')).length, 2);

    const save = join(bench.folder, 'kept.save');
    const [download] = await Promise.all([tab.page.waitForEvent('download'), tab.click('Save')]);
    await download.saveAs(save);
    await choose('Difficulty', 'hard');
    await tab.click('Restart');
    await tab.shows(0);
    assert.equal((await tab.figures('rat'))[0].maxVital, 80);

    await tab.page.locator('#file').setInputFiles(save);
    await tab.shows(7);
    assert.equal((await tab.figures('rat'))[0].maxVital, 40);
    assert.equal((await tab.figures('toad')).length, 2);

    await tab.page
        .locator('#file')
        .setInputFiles({ name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('?') });
    await tab.sees('#findings, #toast', /not a/);

    const recording = join(bench.folder, 'kept.recording');
    execFileSync(command, ['run', bench.game, '--ticks', '60', '--record', recording], { stdio: 'ignore' });
    await tab.page.locator('#file').setInputFiles(recording);
    await tab.sees('#source', 'recording');
    await tab.until(({ session }) => session.frame.time.last === 60);

    await tab.click('Open scenario');
    await tab.sees('#findings', /too-hopeful\.toml:6.*rat is 'dead'/);
    await tab.shows(20);
});

pageTest('markup in names, speech and mistakes stays text', async (bench) => {
    const markup = '<img src=x class=planted>';
    bench.edit('"Pen"', `"${markup}"`);
    bench.edit('[kind.toad]', `[kind."${markup}"]`);
    bench.edit('kind = "toad"', `kind = "${markup}"`);
    const tab = await bench.play();
    await tab.sees('h1', markup);
    await tab.click(new RegExp(markup), '#nearby');
    await tab.sees('#inspector h2', markup);
    await tab.say(markup);
    await tab.sees('#heard', markup);
    await tab.sees('#log', `hero said: ${markup}`);
    bench.edit("apply(target, 'poison')", `apply(target, '${markup}s')`);
    await tab.sees('#findings pre', markup);
    assert.equal(await tab.page.locator('.planted').count(), 0);
});

pageTest('a lost connection is told, and the page comes back by itself', async (bench) => {
    const first = await bench.start('play', bench.game, '--no-open', '--paused');
    const tab = await bench.open(first.url);
    await tab.step(5);
    await tab.clickOn('rat');
    await first.stop();
    await tab.sees('#connection', /lost.*Trying again/);

    await bench.start('play', bench.game, '--no-open', '--paused', '--difficulty', 'hard', '--port', first.port);
    await tab.page.locator('#connection').waitFor({ state: 'hidden' });
    await tab.shows(0);
    await tab.sees('#inspector', '80 / 80');
});
