// The canvas. It draws each pane whenever something has changed or is moving, and then asks for the next frame.

import { drawFigures, drawHealth, drawRing } from './figures.js';
import { Flashes } from './flashes.js';
import { backdrop, Ground } from './ground.js';
import { drawLabels } from './labels.js';
import { overActors, underActors } from './overlays.js';
import { Pen } from './pen.js';
import { placeOf, Scene } from './scene.js';
import { Direct, Sheet } from './surfaces.js';

/** From this many small figures on, a Sheet is the quicker surface. */
const [crowd, largestInCrowd] = [600, 48];

export class Stage {
    /** @type {Scene[]} What was drawn last, one for each pane. */
    scenes = [];

    #session;
    #viewpoint;
    #brush;
    #ground;
    #flashes;
    /** @type {Sheet | undefined} */
    #sheet;
    #asked = false;
    #owesNext = false;
    #tick = -1;
    /** When the present tick came, by the page's clock. */
    #since = -Infinity;

    /**
     * @param {HTMLCanvasElement} canvas
     * @param {import('../session.js').Session} session
     * @param {import('../viewpoint.js').Viewpoint} viewpoint
     */
    constructor(canvas, session, viewpoint) {
        this.#session = session;
        this.#viewpoint = viewpoint;
        this.#brush = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', { alpha: false }));
        this.#ground = new Ground(session, () => this.redraw());
        this.#flashes = new Flashes(session);
        viewpoint.addEventListener('change', () => this.redraw());
        session.on('frame', ({ tick, time }) => {
            if (session.jumped || time?.paused) this.#since = -Infinity;
            else if (tick !== this.#tick) this.#since = performance.now();
            this.#tick = tick;
            this.#owesNext = true;
            this.redraw();
        });
        const resize = () => {
            canvas.width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
            canvas.height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
            viewpoint.camera.resize(canvas.width, canvas.height, devicePixelRatio);
            this.#draw();
        };
        new ResizeObserver(resize).observe(canvas);
        resize();
    }

    redraw() {
        if (this.#asked) return;
        this.#asked = true;
        requestAnimationFrame(() => {
            this.#asked = false;
            if (this.#owesNext) this.#session.send({ do: 'next' });
            this.#owesNext = false;
            this.#draw();
        });
    }

    #draw() {
        const [session, viewpoint, brush] = [this.#session, this.#viewpoint, this.#brush];
        const { camera } = viewpoint;
        const { frame, game, sightings } = session;
        if (!frame || sightings.length > 1) {
            brush.fillStyle = backdrop;
            brush.fillRect(0, 0, brush.canvas.width, brush.canvas.height);
        }
        if (!frame || !game || sightings.length === 0) return;

        const tickMs = (1000 * game.tickSeconds) / (frame.time?.speed ?? 1);
        const blend = Math.min(1, (performance.now() - this.#since) / tickMs);
        const leader = session.actor(viewpoint.leader, viewpoint.pane);
        if (leader) camera.track(...placeOf(leader, blend));
        else if (viewpoint.followed === 'player' && frame.player?.level === frame.level)
            camera.track(...frame.player.at);
        viewpoint.tell();

        this.scenes = sightings.map((_, index) => new Scene(session, camera, index, blend));
        for (const scene of this.scenes) {
            brush.save();
            brush.translate(...camera.cornerOf(scene.index));
            if (sightings.length > 1) {
                brush.beginPath();
                brush.rect(1, 1, camera.width - 2, camera.height - 2);
                brush.clip();
            }
            this.#drawPane(new Pen(brush, camera.density), scene);
            brush.restore();
        }
        if (blend < 1) this.redraw();
    }

    /**
     * @param {Pen} pen
     * @param {Scene} scene
     */
    #drawPane(pen, scene) {
        const { camera, overlays, selected, hovered } = this.#viewpoint;
        const { plan } = this.#ground;
        const player = this.#session.frame?.player?.id ?? 0;
        /** @param {import('./overlays.js').Layer} layer */
        const overlay = (layer) => {
            for (const [name, draw] of layer) {
                const always = name === 'owners' && this.scenes.length > 1;
                if (always || overlays.has(name)) draw(pen, scene, plan?.outlines ?? []);
            }
        };
        this.#ground.draw(pen.brush, camera);
        plan?.drawMoved(pen.brush, camera, scene.pane.heights ?? []);
        overlay(underActors);
        if (player !== selected) drawRing(pen, scene, scene.figure(player), '#f5f1e6');
        drawRing(pen, scene, scene.figure(selected), '#ffd75e', [7, 5]);
        const surface = this.#surfaceFor(scene);
        drawFigures(pen, scene, surface, overlays.has('sleep'));
        drawHealth(scene, surface);
        surface.finish();
        overlay(overActors);
        drawLabels(pen, scene, [player, selected, hovered]);
        this.#flashes.draw(pen, scene);
    }

    /** @param {Scene} scene */
    #surfaceFor({ figures, camera: { width, height, unitPixels, density } }) {
        if (figures.length < crowd || unitPixels * density > largestInCrowd) return new Direct(this.#brush);
        if (this.#sheet?.width !== width || this.#sheet.height !== height)
            this.#sheet = new Sheet(this.#brush, width, height);
        return this.#sheet;
    }
}
