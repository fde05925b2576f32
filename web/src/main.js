// Puts the page together.

import { lookOf } from './art/looks.js';
import { portraitOf } from './art/sprites.js';
import { Stage } from './draw/stage.js';
import { attachKeys } from './input/keys.js';
import { Orders } from './input/orders.js';
import { attachPointer } from './input/pointer.js';
import { Session } from './session.js';
import { attachChat } from './ui/chat.js';
import { byId } from './ui/dom.js';
import { attachHud } from './ui/hud.js';
import { attachInspector } from './ui/inspector.js';
import { join } from './ui/joining.js';
import { attachLog } from './ui/log.js';
import { attachNearby } from './ui/nearby.js';
import { attachNotices } from './ui/notices.js';
import { attachPlot } from './ui/plot.js';
import { attachTabs } from './ui/tabs.js';
import { attachTimeline } from './ui/timeline.js';
import { attachToolbar } from './ui/toolbar.js';
import { attachTools } from './ui/tools.js';
import { Viewpoint } from './viewpoint.js';

/** @typedef {{session: Session, viewpoint: Viewpoint, stage: Stage, orders: Orders}} Page */

const canvas = byId('world', HTMLCanvasElement);
const session = new Session();
const viewpoint = new Viewpoint(session);

/** @type {Page} The tests and the benchmark import it. */
export const page = {
    session,
    viewpoint,
    stage: new Stage(canvas, session, viewpoint),
    orders: new Orders(session, viewpoint),
};

attachPointer(canvas, page);
const parts = [
    attachKeys,
    attachToolbar,
    attachTabs,
    attachNearby,
    attachInspector,
    attachHud,
    attachChat,
    attachLog,
    attachTimeline,
    attachPlot,
    attachTools,
    attachNotices,
];
for (const attach of parts) attach(page);
byId('icon', HTMLLinkElement).href = portraitOf(lookOf({ ...session.kind(0), name: 'slime', vital: 'health' }));
join(page);
