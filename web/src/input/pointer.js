// The mouse, pen or finger on the world.

/** @import { Page } from '../main.js' */

/** CSS pixels that the pointer may stray in a click. */
const slack = 5;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Page} page
 */
export function attachPointer(canvas, { session, viewpoint, stage, orders }) {
    /** @type {{x: number, y: number} | undefined} */
    let held;
    let dragged = false;
    /** @type {import('../protocol.js').Id | undefined} */
    let clicked;

    /** @param {MouseEvent} event */
    function under({ offsetX, offsetY }) {
        const spot = viewpoint.camera.under(offsetX, offsetY);
        return { ...spot, actor: stage.scenes[spot.pane]?.figureAt(spot.pixel)?.actor };
    }

    /** @param {import('../protocol.js').Spot} to */
    function walk(to) {
        if (session.player?.level === session.frame?.level) orders.give({ do: 'walk', to });
    }

    /** @param {number} id */
    function hover(id) {
        canvas.classList.toggle('over', id !== 0);
        if (id !== viewpoint.hovered) stage.redraw();
        viewpoint.hovered = id;
    }

    canvas.onpointerdown = (event) => {
        [held, dragged] = [{ x: event.clientX, y: event.clientY }, false];
        canvas.setPointerCapture(event.pointerId);
    };
    canvas.onlostpointercapture = () => (held = undefined);
    canvas.onpointerleave = () => hover(0);
    canvas.onpointermove = (event) => {
        if (!held) {
            hover(under(event).actor?.id ?? 0);
        } else if (dragged || Math.hypot(event.clientX - held.x, event.clientY - held.y) > slack) {
            viewpoint.pan(held.x - event.clientX, held.y - event.clientY);
            [held, dragged] = [{ x: event.clientX, y: event.clientY }, true];
        }
    };
    canvas.onclick = (event) => {
        if (dragged) return;
        const { actor, pane, place } = under(event);
        // The second click of a pair is for what the first one selected, even if that has moved.
        const second = event.detail === 2 && session.actor(clicked);
        clicked = actor?.id;
        if (second) orders.actOn(second);
        else if (actor) viewpoint.select(actor.id, pane);
        else walk(place);
    };
    canvas.oncontextmenu = (event) => {
        event.preventDefault();
        held = undefined;
        const { actor, pane, place } = under(event);
        if (actor && orders.deedFor(actor)) {
            viewpoint.select(actor.id, pane);
            orders.actOn(actor);
        } else {
            walk(place);
        }
    };
    canvas.addEventListener(
        'wheel',
        (event) => {
            event.preventDefault();
            const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 33);
            viewpoint.zoom(2 ** (-Math.max(-200, Math.min(200, pixels)) / 400), under(event).place);
        },
        { passive: false },
    );
}
