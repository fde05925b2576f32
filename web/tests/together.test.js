// The page on a server.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { command } from './harness.js';
import { pageTest } from './tab.js';

async function serve(bench) {
    const world = join(bench.folder, 'pen.world');
    const server = await bench.start('serve', bench.game, '--world', world);
    const tokenOf = (...words) => execFileSync(command, ['token', world, ...words], { encoding: 'utf8' }).trim();
    const enter = (...words) => bench.open(`${server.url}#token=${tokenOf(...words)}`);
    const again = () => bench.start('serve', bench.game, '--world', world, '--port', server.port);
    return { ...server, tokenOf, enter, again };
}

pageTest('two tabs chat, and go on after the server has started again', async (bench) => {
    const server = await serve(bench);
    const ada = await server.enter('ada');
    assert.ok(!ada.page.url().includes('token'));

    const bob = await bench.open(server.url, { joins: false });
    await bob.page.getByLabel('Token').fill('wrong');
    await bob.click('Join');
    await bob.sees('#refusal', 'turned away');
    await bob.page.getByLabel('Token').fill(server.tokenOf('bob'));
    await bob.click('Join');
    await bob.sees('#nearby', /bob \(you\).*ada/);
    await ada.sees('#nearby', 'bob');

    await ada.say('<b class=planted>Anyone there?</b>');
    await bob.sees('#log', 'ada said: <b class=planted>Anyone there?</b>');
    assert.equal(await bob.page.locator('.planted').count(), 0);
    await bob.say('Only me.');
    await ada.sees('#log', 'bob said: Only me.');

    await server.stop();
    await ada.sees('#connection', 'lost');
    await server.again();
    for (const tab of [ada, bob]) await tab.page.locator('#connection').waitFor({ state: 'hidden' });
    await bob.say('Back again.');
    await ada.sees('#log', 'bob said: Back again.');
});

pageTest("a viewer cannot act, and a player has none of a designer's controls", async (bench) => {
    const server = await serve(bench);
    const ada = await server.enter('ada');
    const viewer = await server.enter('eve', '--viewer');
    await viewer.sees('#state', 'watching');
    await viewer.sees('#nearby', 'ada');
    assert.ok(await ada.page.locator('#hud').isVisible());
    assert.ok(await viewer.page.locator('#hud').isHidden());
    for (const tab of [ada, viewer]) {
        for (const control of ['#time', '#tools-tab']) assert.ok(await tab.page.locator(control).isHidden(), control);
    }

    assert.ok(await ada.page.locator('#overlays').isHidden());
    await ada.press('?');
    await ada.sees('#help', 'Walk');
    assert.doesNotMatch(await ada.page.locator('#help').textContent(), /Pause|Fields of view/);
    await ada.press('Escape');

    // The server refuses too, if a page sends what it does not offer.
    const refusalOf = (tab, request) =>
        tab.read(
            ({ session }, sent) =>
                new Promise((resolve) => {
                    session.on('failed', (failure) => resolve(failure.request));
                    session.send(sent);
                }),
            request,
        );
    assert.equal(await refusalOf(viewer, { do: 'say', text: 'Boo' }), 'say');
    assert.equal(await refusalOf(ada, { do: 'spawn', kind: 'snake', level: 'pen', at: [5, 2] }), 'spawn');
    await ada.say('All quiet.');
    await viewer.sees('#log', 'ada said: All quiet.');
    assert.doesNotMatch(await viewer.page.locator('#log').textContent(), /Boo|snake/);

    await viewer.page.getByLabel('Level').selectOption('vault');
    await viewer.until(({ session }) => session.frame.level === 'vault');
});
