import { once } from "node:events";
import { createServer as createHttpServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";
import type { ServerOptions } from "..";
import { clone, messageOf } from "../common/data";
import { demoWorld } from "../demo";
import { Server } from "../server/server";
import { readManifest, readPacks } from "./module";
import { bundleClient, refusal, replyTo } from "./site";
import { acceptSocket } from "./websocket";
import { forgetModule, importFile, loadPack } from "./world";

export interface SandboxOptions extends ServerOptions {
  /** A built module: the folder that holds module.json. */
  moduleDir: string;
  /** Any free port by default. */
  port?: number;
  /** JSON files of Foundry items, actors or roll tables. */
  imports?: string[];
  /** JSON files to load as compendiums, by the compendium's id. */
  packs?: Record<string, string>;
  /** Leaves the module's settings and flags out of the world. */
  empty?: boolean;
}

export interface Sandbox {
  url: string;
  server: Server;
  close(): Promise<void>;
}

const LOOPBACK = "127.0.0.1";

/** Seats have no passwords, so pages of other sites must not get in. */
function isLocal({ headers: { host = "", origin } }: IncomingMessage): boolean {
  return /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) && (origin === undefined || origin === `http://${host}`);
}

const urlOf = (request: IncomingMessage) => new URL(`http://${LOOPBACK}/${(request.url ?? "").replace(/^\//, "")}`);

function seatTab(server: Server, request: IncomingMessage, socket: Duplex): void {
  const seat = urlOf(request).searchParams.get("user") ?? "";
  socket.on("error", () => socket.destroy());
  if (!isLocal(request) || !server.seats.includes(seat)) return void socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  const send = acceptSocket(request, socket, (text) => {
    try {
      connection.receive(text);
    } catch {
      socket.destroy();
    }
  });
  const connection = server.open(seat, send);
  socket.on("close", () => connection.close());
}

/** Serves a world, which lives in memory only, and a built module to browser tabs on this machine. */
export async function startSandbox(options: SandboxOptions): Promise<Sandbox> {
  const { moduleDir, port = 0, system = "dnd5e", generation = 13 } = options;
  const manifest = await readManifest(moduleDir);
  const world = clone({ ...demoWorld(system), ...options.world });
  if (options.empty) forgetModule(world, manifest.id);
  for (const [id, path] of Object.entries(options.packs ?? {})) await loadPack(world, system, id, path);
  for (const path of options.imports ?? []) await importFile(world, system, path);
  const ownPacks = world.packs.filter(({ id }) => !id.startsWith(`${manifest.id}.`));
  world.packs = [...ownPacks, ...(await readPacks(moduleDir, manifest, system))];
  const server = new Server(system, generation, world);
  await bundleClient();

  const http = createHttpServer((request, response) => {
    const reply = isLocal(request)
      ? replyTo(urlOf(request), { seats: server.seats, manifest, moduleDir })
      : Promise.resolve(refusal(403, "The sandbox serves this machine only."));
    void reply
      .catch((error: unknown) => refusal(400, messageOf(error)))
      .then(({ status, type, body }) => response.writeHead(status, { "content-type": type }).end(body));
  });
  const sockets = new Set<Duplex>();
  http.on("connection", (socket) => sockets.add(socket.on("close", () => sockets.delete(socket))));
  http.on("upgrade", (request, socket) => seatTab(server, request, socket));
  await once(http.listen(port, LOOPBACK), "listening").catch((cause: unknown) => {
    const taken = (cause as NodeJS.ErrnoException).code === "EADDRINUSE";
    throw taken ? new Error(`Port ${port} is taken. Choose another with --port.`, { cause }) : cause;
  });

  return {
    url: `http://${LOOPBACK}:${(http.address() as AddressInfo).port}/`,
    server,
    async close() {
      for (const socket of sockets) socket.destroy();
      await once(http.close(), "close");
    },
  };
}
