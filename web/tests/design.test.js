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
    // As when the pointer moves over the world while the line is down.
    await tab.read(({ session, stage }) => session.on('lost', () => stage.redraw()));
    await first.stop();
    await tab.sees('#connection', /lost.*Trying again/);

    await bench.start('play', bench.game, '--no-open', '--paused', '--difficulty', 'hard', '--port', first.port);
    await tab.page.locator('#connection').waitFor({ state: 'hidden' });
    await tab.shows(0);
    await tab.sees('#inspector', '80 / 80');
});

pageTest('the log and the marks of deaths are there for what the page did not watch', async (bench) => {
    const tab = await bench.play();
    await tab.click(/summon scroll/);
    await tab.step(400);
    await tab.sees('#log', 'rat died');
    await tab.press('PageDown');
    await tab.sees('#log', /^(?!.*rat).*hero appeared/);

    const late = await bench.open(tab.page.url());
    await late.sees('#log', /rat died.*snake appeared/);
    await late.sees('#marks', '†');
    await late.page.getByLabel('Which events').selectOption('States');
    await late.sees('#log', 'snake is in idle');

    await late.page.getByLabel('Which events').selectOption('Main events');
    await late.openTab('World');
    await late.click('Open scenario');
    await late.shows(20);
    await late.sees('#log', /^(?!.*snake).*rat lost 1 to hero/);
    const [world, findings] = await Promise.all(
        ['#world', '#findings'].map((id) => late.page.locator(id).boundingBox()),
    );
    assert.ok(world.y + world.height <= findings.y + 1, 'the reason covers the world');
});

pageTest('a selection stays behind in its level, and following comes close again after Fit', async (bench) => {
    const tab = await bench.play();
    const zoom = () => tab.read(({ viewpoint }) => Math.round(viewpoint.camera.unitPixels));
    const close = await zoom();
    await tab.press('f');
    assert.ok((await zoom()) < close);
    await tab.press('c');
    assert.equal(await zoom(), close);

    await tab.clickOn('rat');
    await tab.sees('#inspector h2', 'rat');
    await tab.press('PageDown');
    await tab.openTab('World');
    await tab.click(/Bring the player/);
    await tab.sees('#recipient', 'For the hero');

    // No kind in the vault has senses.
    await tab.press('v');
    await tab.sees('#legend', 'Fields of view');
    await tab.until(({ session }) => session.frame.level === 'vault' && session.frame.panes[0].sight?.length === 1);
});
