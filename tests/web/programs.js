// The programs that the page meets: the game's server, a desktop client, bots and a static web host.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SITE = process.env.BREAKOUT_SITE ?? path.join(ROOT, "build-web/site");
const BIN = process.env.BREAKOUT_BIN ?? path.join(ROOT, "build/bin");
export const TIMEOUT_MS = 120_000;

/** Returns the first truthy result of `probe`. */
export async function waitFor(what, probe) {
  const deadline = Date.now() + TIMEOUT_MS;
  for (;;) {
    const result = await probe();
    if (result) {
      return result;
    }
    if (Date.now() > deadline) {
      throw new Error(`timed out waiting for ${what}`);
    }
    await sleep(50);
  }
}

export function makeFolder() {
  const folder = mkdtempSync(path.join(tmpdir(), "breakout-web-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

// In each of these, `test` is anything with an `after` that takes what must be undone.

function start(test, program, flags, env = {}) {
  const child = spawn(program, flags, { env: { ...process.env, ...env } });
  const exited = once(child, "exit");
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => (output += text));
  }
  const stop = () => {
    child.kill("SIGKILL");
    return exited;
  };
  test.after(stop);
  const line = (pattern) =>
    waitFor(`${pattern} from ${program}`, () => {
      if (child.exitCode !== null) {
        throw new Error(`${program} ended: ${output}`);
      }
      return pattern.exec(output);
    });
  return { pid: child.pid, line, stop };
}

export async function startServer(test, options = {}) {
  const { flags = [], site = SITE, port = 0, data = makeFolder() } = options;
  const server = start(test, path.join(BIN, "breakout-server"), [
    ...["--bind", "127.0.0.1", "--port", port, "--data", data, "--web-root", site, ...flags],
  ]);
  const [, boundPort, key] = await server.line(/listening on \S+:(\d+) .*key (\w+)/);
  return { ...server, data, key, port: boundPort, url: `http://127.0.0.1:${boundPort}/` };
}

export async function startDisplay(test, size = "640x480") {
  const flags = ["-displayfd", "1", "-screen", "0", `${size}x24`, "-nolisten", "tcp", "-noreset"];
  const xvfb = spawn("Xvfb", flags, { stdio: ["ignore", "pipe", "ignore"] });
  test.after(() => xvfb.kill());
  return `:${String(await once(xvfb.stdout, "data")).trim()}`;
}

export function startBots(test, server, room, count) {
  const flags = [`127.0.0.1:${server.port}`, "--room", room, "--count", count];
  return start(test, path.join(BIN, "breakout-bot"), flags);
}

/** A real window that makes a room, or joins `joined`. Its title names its screen. */
export async function startDesktop(test, server, mode, joined) {
  const env = {
    DISPLAY: await startDisplay(test),
    XDG_DATA_HOME: makeFolder(),
    SDL_VIDEODRIVER: "x11",
    SDL_AUDIODRIVER: "none",
    SDL_RENDER_DRIVER: "software",
    SDL_FRAMEBUFFER_ACCELERATION: "0",
  };
  const entry = joined ? ["--room", joined] : ["--create-room", "--mode", mode];
  const flags = [`127.0.0.1:${server.port}`, ...entry];
  const desktop = start(test, path.join(BIN, "breakout"), [...flags, "--name", "Desk"], env);
  const room = joined ?? (await desktop.line(/:\d+\/(\w+)#/))[1];
  const xdotool = async (...words) => {
    const options = { env: { ...process.env, ...env }, timeout: TIMEOUT_MS };
    return (await promisify(execFile)("xdotool", words.map(String), options)).stdout.trim();
  };
  const id = await xdotool("search", "--sync", "--all", "--pid", desktop.pid, "--name", "^Room");
  return {
    room,
    link: `${server.url}${room}#${server.key}`,
    expect: (title) => waitFor(title, async () => title.test(await xdotool("getwindowname", id))),
    press: (key) => xdotool("windowmap", "--sync", id, "windowfocus", "--sync", id, "key", key),
    /** Moves the mouse to a share of the screen's width. */
    point: (share) => xdotool("mousemove", Math.round(640 * share), 240),
    // It plays on, and leaves the processor to the browser.
    minimise: () => xdotool("windowunmap", "--sync", id),
  };
}

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** Serves `host.site` under `folder`, and knows nothing of WebAssembly, rooms or sockets. */
export async function startStaticHost(test, folder = "/games/breakout/") {
  const host = { site: SITE, missing: /^$/ };
  const server = createServer((request, response) => {
    const name = request.url.slice(folder.length).replace(/\?.*/, "") || "index.html";
    try {
      if (!request.url.startsWith(folder) || host.missing.test(name)) {
        throw new Error("not found");
      }
      const contents = readFileSync(path.join(host.site, path.basename(name)));
      response.setHeader("Content-Type", TYPES[path.extname(name)] ?? "application/octet-stream");
      response.end(contents);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  host.url = `http://127.0.0.1:${server.address().port}${folder}`;
  host.stop = () => {
    server.close();
    server.closeAllConnections();
  };
  test.after(host.stop);
  return host;
}
