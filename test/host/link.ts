import { isWrite, type Request, type SettingWrite, type ToServer, type Write } from "./common/protocol";
import type { Connection, Server } from "./server/server";

/** Holds one packet back, for so many milliseconds or until the promise resolves. Later packets wait behind it. */
export type Delay = (direction: "up" | "down") => number | Promise<unknown> | undefined;

export type CutPoint = "before" | "after";

/** One direction of a link: asynchronous and in order. With no delay it uses no timer. */
class Lane {
  #tail: Promise<unknown> = Promise.resolve();

  push(wait: ReturnType<Delay>, deliver: () => void): void {
    const due = typeof wait === "number" ? wait > 0 && new Promise((resolve) => setTimeout(resolve, wait)) : wait;
    this.#tail = (due ? this.#tail.then(() => due) : this.#tail).then(deliver);
  }
}

/** One tab's connection to a server in the same process, with the faults of a network. */
export class Link {
  connected = false;
  /** How many writes of documents and settings have come to the server's door. */
  writes = 0;
  /** Called just before the server sees a write. */
  onWrite?: (write: Write | SettingWrite) => void;
  /** Resolves when the link is cut: race it against promises that would then never settle. */
  readonly closed: Promise<void>;

  #close = (): void => undefined;
  #connection?: Connection;
  #planned?: { write: number; point: CutPoint };
  readonly #up = new Lane();
  readonly #down = new Lane();

  constructor(public delay?: Delay) {
    this.closed = new Promise((resolve) => (this.#close = resolve));
  }

  /** Cuts the link at the nth write from now (1 is the next): before the server sees it, or after it is applied. */
  cutAtWrite(nth: number, point: CutPoint): void {
    this.#planned = { write: this.writes + nth, point };
  }

  /** Whatever is under way is lost, in both directions. */
  cut(): void {
    this.connected = false;
    this.#connection?.close();
    this.#close();
  }

  open(server: Server, seat: string, receive: (text: string) => void): void {
    if (this.#connection) throw new Error("A link serves one connection.");
    this.connected = true;
    this.#connection = server.open(seat, (text) => {
      this.#down.push(this.delay?.("down"), () => {
        if (this.connected) receive(text);
      });
    });
  }

  send(request: ToServer): void {
    const text = JSON.stringify(request);
    this.#up.push(this.delay?.("up"), () => this.#arrive(request, text));
  }

  #arrive(request: Request, text: string): void {
    if (!this.connected) return;
    let point: CutPoint | undefined;
    if (isWrite(request)) {
      if (++this.writes === this.#planned?.write) point = this.#planned.point;
      this.onWrite?.(request);
    }
    if (point !== "before") this.#connection?.receive(text);
    if (point) this.cut();
  }
}
