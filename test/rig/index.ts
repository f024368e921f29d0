import english from "../../lang/en.json";
import type { CommandName, InputOf } from "../../src/commands";
import { WORK_KINDS } from "../../src/domain/kinds";
import { useKinds } from "../../src/model/work/kind";
import type { Json } from "../../src/rules";
import { connect, createServer, idFor, Link, type Data, type Seat, type Server, type ServerOptions } from "../host";
import { seeded } from "../rules/chance";
import { bundleHeadless } from "./bundle";
import { Clock } from "./clock";
import type * as Entry from "./entry";

// For the tests that call the source directly, and not through a seat.
useKinds(WORK_KINDS);

export const ID = "make-and-mend";
export const actorUuid = (name: string): string => `Actor.${idFor(name)}`;
export const itemUuid = (name: string, actor?: string): string => `${actor ? `${actor}.` : ""}Item.${idFor(name)}`;

export const [WREN, BRAM, ISOLDE, ODO, STASH] = [
  actorUuid("Wren Tallow"),
  actorUuid("Bram Ironwood"),
  actorUuid("Isolde Marsh"),
  actorUuid("Odo Flint"),
  actorUuid("The Lantern Company"),
];

export const RAIDER = actorUuid("Rust Raider");

type Loaded = typeof Entry;

/** A tab that runs the module. */
export interface Player extends Seat, Loaded {
  name: string;
  /** Sends a command, and lets time pass until it is answered. A refusal throws its words. */
  do<Name extends CommandName>(type: Name, actor: string | null, input: InputOf<Name>, id?: string): Promise<Json>;
}

export interface RigOptions extends ServerOptions {
  /** Changes the module's code, to show that a test can fail. */
  patch?(code: string): string;
  seed?: number;
  /** In place of the module's own language file. */
  language?: Data;
  lang?: string;
}

type Loader = (globals: object) => typeof Entry;

let code: Promise<string> | undefined;
const loaders = new Map<RigOptions["patch"], Map<string, Loader>>();

async function loaderFor(patch: RigOptions["patch"], names: string[]): Promise<Loader> {
  const known = loaders.get(patch) ?? new Map<string, Loader>();
  const key = names.join();
  loaders.set(patch, known);
  const script = await (code ??= bundleHeadless());
  if (!known.has(key)) {
    const body = `const { ${names.join(", ")} } = globalThis;\n${patch?.(script) ?? script}\nreturn Module;`;
    known.set(key, new Function("globalThis", body) as Loader);
  }
  return known.get(key) as Loader;
}

/** A world on the stand-in host, with the module running headless in each seat. */
export class Rig {
  readonly clock = new Clock();
  readonly server: Server;
  /** What the module logged as errors. */
  readonly errors: unknown[] = [];

  #tabs = 0;

  constructor(private readonly options: RigOptions = {}) {
    this.server = createServer(options);
  }

  /** A tab with the module off. */
  async visit(name: string, link = new Link()): Promise<Seat> {
    return this.clock.settle(
      connect(this.server, name, { language: this.options.language ?? english, lang: this.options.lang, link }),
    );
  }

  /** `prepare` runs before `init`, as another module's script would. */
  async join(name: string, link = new Link(), prepare?: (seat: Seat) => void): Promise<Player> {
    const seat = await this.visit(name, link);
    const { seed = 1, patch } = this.options;
    seat.globals.CONFIG.Dice.randomUniform = seeded(seed);
    const globals = {
      ...seat.globals,
      ...this.clock.globals(() => link.connected),
      Math: Object.assign(Object.create(Math), { random: seeded(seed + ++this.#tabs) }),
      console: { ...console, error: (error: unknown) => this.errors.push(error) },
    };
    const load = await loaderFor(patch, Object.keys(globals));
    seat.boot();
    const module = load(globals);
    prepare?.(seat);
    seat.start();
    await this.clock.settle(Promise.allSettled([module.started()]));
    const spoken = (error: { reasons?: never[] }): never => {
      throw error.reasons
        ? Object.assign(new Error(module.say({ sentences: error.reasons })), { reasons: error.reasons })
        : error;
    };
    return { ...seat, ...module, name, do: (...order) => this.clock.settle(module.parts.send(...order)).catch(spoken) };
  }

  async seats<Names extends string[]>(...names: Names): Promise<{ [Index in keyof Names]: Player }> {
    const players: Player[] = [];
    for (const name of names) players.push(await this.join(name));
    return players as { [Index in keyof Names]: Player };
  }
}
