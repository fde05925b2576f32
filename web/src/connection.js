// The socket to the binary. It dials again whenever the line is lost, until it is refused for good.

import { decode, encode } from './protocol.js';

/** @typedef {import('./protocol.js').Message} Message */
/** @typedef {import('./protocol.js').Request} Request */

const firstWaitMs = 250;
const longestWaitMs = 3000;

export class Connection {
    /** @type {WebSocket | undefined} */
    #socket;
    #waitMs = firstWaitMs;
    #timer = 0;
    #take;
    #lost;

    /**
     * @param {(message: Message, tail: DataView) => void} take
     * @param {() => void} lost Called after each loss, and each failure to dial.
     */
    constructor(take, lost) {
        this.#take = take;
        this.#lost = lost;
    }

    /** @param {import('./protocol.js').Hello} hello */
    open(hello) {
        this.#close();
        const socket = new WebSocket(`${location.protocol === 'https:' ? 'wss' : 'ws'}://${location.host}/page`);
        socket.binaryType = 'arraybuffer';
        socket.onopen = () => this.send(hello);
        socket.onmessage = ({ data }) => {
            const { message, tail } = decode(data);
            this.#waitMs = firstWaitMs;
            if (message.type === 'failed' && message.fatal) this.#close();
            this.#take(message, tail);
        };
        socket.onclose = () => {
            this.#timer = setTimeout(() => this.open(hello), this.#waitMs);
            this.#waitMs = Math.min(2 * this.#waitMs, longestWaitMs);
            this.#lost();
        };
        this.#socket = socket;
    }

    /**
     * Without a line it is dropped: an order that came late would surprise.
     * @param {Request} request
     */
    send(request) {
        if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(encode(request));
    }

    #close() {
        clearTimeout(this.#timer);
        if (!this.#socket) return;
        this.#socket.onclose = this.#socket.onmessage = null;
        this.#socket.close();
    }
}
