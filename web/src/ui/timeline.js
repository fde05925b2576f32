// The controls of time, and the clock.

import { clockOf } from '../wording.js';
import { byId, element, show } from './dom.js';
import { keepShowing } from './panel.js';

const speeds = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16];
/** The track has this many places for a mark, and deaths that fall in one share it. */
const places = 80;

/** @param {import('../main.js').Page} page */
export function attachTimeline(page) {
    const { session } = page;
    const slider = byId('timeline', HTMLInputElement);
    const speed = byId('speed', HTMLSelectElement);
    /** @type {number[]} The ticks of deaths. */
    let marks = [];
    let dragging = false;
    /** @type {number | undefined} One seek is under way at a time, and this is where the user has got to since. */
    let wanted;
    let seeking = false;
    let pace = 0;

    /** @param {number} tick */
    function seek(tick) {
        wanted = seeking ? tick : undefined;
        if (!seeking) session.send({ do: 'seek', tick });
        seeking = true;
    }

    function arrive() {
        seeking = false;
        if (wanted !== undefined) seek(wanted);
    }

    speed.append(...speeds.map((value) => new Option(`${value}×`, String(value))));
    speed.onchange = () => session.frame?.time && session.send({ do: 'speed', speed: Number(speed.value) });
    slider.onpointerdown = () => (dragging = true);
    slider.onpointerup = slider.onpointercancel = () => (dragging = false);
    slider.oninput = () => seek(slider.valueAsNumber);
    byId('pause').onclick = () =>
        session.frame?.time && session.send({ do: session.frame.time.paused ? 'run' : 'pause' });
    byId('step').onclick = () => session.frame?.time && session.send({ do: 'step' });
    byId('back').onclick = () => {
        const { time, tick = 0 } = session.frame ?? {};
        if (time) seek(Math.max(time.first, (wanted ?? tick) - 1));
    };
    byId('branch').onclick = () => session.send({ do: 'branch' });

    session.on('failed', arrive);
    session.on('lost', () => ([seeking, wanted] = [false, undefined]));
    session.on('frame', ({ time, tick, events, history }) => {
        byId('time').hidden = !time;
        if (!time) return;
        arrive();
        const deaths = events.filter(({ type }) => type === 'died').map((event) => event.tick);
        marks = [...new Set([...(history?.deaths ?? marks), ...deaths])].filter(
            (at) => at >= time.first && at <= time.last,
        );
        show(byId('pause'), time.paused ? 'Run' : 'Pause');
        byId('branch', HTMLButtonElement).disabled = time.fixed || tick >= time.last;
        if (time.speed !== pace) speed.value = String((pace = time.speed));
        if (dragging || seeking) return;
        [slider.min, slider.max, slider.value] = [time.first, time.last, tick].map(String);
    });

    keepShowing('marks', page, () => {
        const [first, last] = [Number(slider.min), Number(slider.max)];
        const shares = marks.map((tick) => (tick - first) / Math.max(1, last - first));
        const apart = new Map(shares.map((share) => [Math.round(share * places), share]));
        return [...apart.values()].map((share) => element('span', { '--at': String(share) }, '†'));
    });
    keepShowing('clock', page, () => {
        const tick = session.frame?.tick ?? 0;
        return [
            element('b', {}, clockOf(tick * (session.game?.tickSeconds ?? 0))),
            ' ',
            element('small.faint', {}, `tick ${tick}`),
        ];
    });
}
