// Starts the product and Chromium, for the tests and the benchmark.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const fromRoot = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
export const command = process.env.MOBWRIGHT ?? fromRoot('build/bin/mobwright');

export function launchBrowser() {
    const name = process.env.CHROMIUM ?? 'chromium';
    return chromium.launch({
        executablePath: execFileSync('sh', ['-c', 'command -v "$0"', name], { encoding: 'utf8' }).trim(),
        args: ['--disable-gpu', '--disable-quic', '--disable-background-networking'],
    });
}

/** Runs `play` or `serve`, on any free port unless one is given. */
export async function start(...words) {
    const child = spawn(command, words.includes('--port') ? words : [...words, '--port', '0']);
    let said = '';
    child.stderr.on('data', (text) => (said += text));
    const closed = once(child, 'close');
    const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), closed.then(() => [])]);
    if (!line) throw new Error(`mobwright ${words.join(' ')} ended: ${said}`);
    return {
        url: line.replace(/^ws/, 'http'),
        port: new URL(line).port,
        async stop() {
            child.kill();
            await closed;
        },
    };
}
