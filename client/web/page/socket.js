// A WebSocket that behaves like a UDP socket. Sending opens it again if need be, and what cannot go
// out soon is dropped: the transport above repeats whatever matters.
import * as game from "./game.js";
import { reloadIfStale } from "./site.js";

const MAX_DATAGRAM = 1200;
const MAX_QUEUED_BYTES = 16 * 1024;
const REOPEN_DELAY_MS = 500;
// After a change of network, a dead connection can take minutes to close by itself.
const DEAD_AFTER_MS = 5000;
const DEAD_AFTER_SENDS = 5;

let url = "";
/** @type {WebSocket | undefined} */
let socket;
/** The newest datagram that waits for the socket to open. @type {BufferSource | undefined} */
let waiting;
let openedAt = 0;
let hasConnected = false;
let hasFailed = false;
const unanswered = { sends: 0, since: 0 };

/** @param {MessageEvent} event */
function onMessage({ data }) {
  unanswered.sends = 0;
  if (data instanceof ArrayBuffer && data.byteLength <= MAX_DATAGRAM) {
    game.receive(new Uint8Array(data));
  }
  // A hidden tab gets no frames and few timers, but it does get messages.
  if (document.hidden) {
    game.frame();
  }
}

function connect() {
  close();
  openedAt = performance.now();
  unanswered.sends = 0;
  try {
    socket = new WebSocket(url);
  } catch {
    hasFailed = true; // some ports and names are refused outright
    return;
  }
  socket.binaryType = "arraybuffer";
  socket.onmessage = onMessage;
  socket.onclose = () => (hasFailed = true);
  socket.onopen = () => {
    hasConnected = true;
    if (waiting) {
      send(waiting);
    }
    reloadIfStale();
  };
}

/**
 * @param {string} address The host and port.
 * @param {boolean} secure
 */
function urlOf(address, secure) {
  return `${secure || location.protocol === "https:" ? "wss" : "ws"}://${address}/ws`;
}

/** @type {(host: string, port: number, secure: boolean) => void} */
export function open(host, port, secure) {
  url = urlOf(host.includes(":") ? `[${host}]:${port}` : `${host}:${port}`, secure);
  hasConnected = hasFailed = false;
  connect();
}

/** @param {BufferSource} datagram */
export function send(datagram) {
  const now = performance.now();
  const isClosed = !socket || socket.readyState > WebSocket.OPEN;
  const isDead = unanswered.sends >= DEAD_AFTER_SENDS && now - unanswered.since > DEAD_AFTER_MS;
  if (isDead || (isClosed && now - openedAt >= REOPEN_DELAY_MS)) {
    connect();
  }
  if (unanswered.sends++ === 0) {
    unanswered.since = now;
  }
  if (socket?.readyState !== WebSocket.OPEN) {
    waiting = datagram;
  } else if (socket.bufferedAmount < MAX_QUEUED_BYTES) {
    socket.send(datagram);
  }
}

export function close() {
  if (socket) {
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }
  socket = waiting = undefined;
}

export const isRefused = () => hasFailed && !hasConnected;

/**
 * Whether the page's own host is a game server, rather than one of static files.
 * @returns {Promise<boolean>}
 */
export function probe() {
  return new Promise((resolve) => {
    const trial = new WebSocket(urlOf(location.host, false));
    trial.onclose = () => resolve(false);
    trial.onopen = () => {
      resolve(true);
      trial.close();
    };
    setTimeout(() => trial.close(), DEAD_AFTER_MS);
  });
}
