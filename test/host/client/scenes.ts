import { listAt, numberAt, textAt, type Source } from "../common/data";
import { syntheticSource } from "../common/store";
import { strict } from "../common/strict";
import { HostActor } from "./actors";
import type { Client } from "./client";
import { Collection, syncEmbedded } from "./collection";
import { HostDocument } from "./document";

/** When a token's name is shown, and to whom. A new token shows it to nobody. */
export const TOKEN_DISPLAY_MODES = { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 } as const;

/** A token on the canvas, which is not its document. */
export interface PlacedToken {
  readonly id: string;
  readonly name: string;
  readonly actor: HostActor | null;
  readonly document: HostToken;
}

function place(document: HostToken): PlacedToken {
  return strict("a token on the canvas", {
    id: document.id,
    document,
    get name() {
      return document.name;
    },
    get actor() {
      return document.actor;
    },
  });
}

export class HostToken extends HostDocument {
  readonly object = place(this);
  #synthetic?: HostActor;

  get hidden(): boolean {
    return this._source.hidden === true;
  }

  get displayName(): number {
    return numberAt(this._source, "displayName");
  }

  override testUserPermission(...asked: Parameters<HostDocument["testUserPermission"]>): boolean {
    return this.actor?.testUserPermission(...asked) ?? super.testUserPermission(...asked);
  }

  get actorId(): string {
    return textAt(this._source, "actorId");
  }

  get actorLink(): boolean {
    return this._source.actorLink === true;
  }

  get baseActor(): HostActor | null {
    return this.host.actors.get(this.actorId) ?? null;
  }

  get actor(): HostActor | null {
    const base = this.baseActor;
    if (!base || this.actorLink) return base;
    return (this.#synthetic ??= new HostActor(this.host, syntheticSource(base._source, this._source), this));
  }

  override reset(): void {
    super.reset();
    if (!this.#synthetic || !this.baseActor) return;
    this.#synthetic._source = syntheticSource(this.baseActor._source, this._source);
    this.#synthetic.reset();
    for (const item of this.#synthetic.items) item.reset();
  }
}

export class HostScene extends HostDocument {
  readonly tokens = new Collection<HostToken>();

  constructor(host: Client, source: Source) {
    super(host, "Scene", source);
    this.reset();
  }

  override reset(): void {
    super.reset();
    const create = (source: Source) => new HostToken(this.host, "Token", source, this);
    syncEmbedded(this.tokens, listAt(this._source, "tokens"), create);
  }

  /** Only one scene is active. */
  async activate(): Promise<void> {
    for (const other of this.host.scenes.filter(({ id, _source }) => id !== this.id && _source.active === true))
      await other.update({ active: false });
    await this.update({ active: true });
  }
}

export interface Combatant {
  id: string;
  name: string;
  token: HostToken | null;
  actor: HostActor | null;
}

export class HostCombat extends HostDocument {
  get round(): number {
    return numberAt(this._source, "round");
  }

  get started(): boolean {
    return this.round > 0;
  }

  get active(): boolean {
    return this._source.active === true;
  }

  get combatants(): Collection<Combatant> {
    const entries = listAt(this._source, "combatants").map((source): [string, Combatant] => {
      const token = this.host.scenes.get(textAt(source, "sceneId"))?.tokens.get(textAt(source, "tokenId")) ?? null;
      const actor = token?.actor ?? this.host.actors.get(textAt(source, "actorId")) ?? null;
      return [source._id, { id: source._id, name: token?.name ?? actor?.name ?? "", token, actor }];
    });
    return new Collection(entries);
  }

  async startCombat(): Promise<void> {
    const changes = { round: 1, turn: 0 };
    this.host.hooks.callAll("combatStart", this, changes);
    await this.update(changes);
  }

  async nextRound(): Promise<void> {
    const changes = { round: this.round + 1, turn: 0 };
    const delta = this.host.system.secondsPerRound;
    this.host.hooks.callAll("combatRound", this, changes, { direction: 1, worldTime: { delta } });
    await this.update(changes);
    await this.host.settings.advanceTime(delta);
  }
}
