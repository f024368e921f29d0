import { listAt, type Data, type Source } from "../common/data";
import type { HostActor } from "./actors";
import { Collection, syncEmbedded } from "./collection";
import { HostDocument } from "./document";
import { HostEffect } from "./effects";

export class HostItem extends HostDocument {
  readonly #effects = new Collection<HostEffect>();

  override get name(): string {
    const { system } = this.host;
    return system.disguise?.(this._source)?.name ?? system.nameOf?.(this) ?? super.name;
  }

  override get img(): string {
    return this.host.system.disguise?.(this._source)?.img ?? super.img;
  }

  override get parent(): HostActor | null {
    return super.parent as HostActor | null;
  }

  get actor(): HostActor | null {
    return this.parent;
  }

  get isEmbedded(): boolean {
    return this.parent !== null;
  }

  get effects(): Collection<HostEffect> {
    const create = (source: Source) => new HostEffect(this.host, "ActiveEffect", source, this, this.pack);
    syncEmbedded(this.#effects, listAt(this._source, "effects"), create);
    return this.#effects;
  }

  override reset(): void {
    super.reset();
    for (const effect of this.effects) effect.reset();
  }

  createEmbeddedDocuments(name: "ActiveEffect", data: Data[], options: Data = {}): Promise<HostEffect[]> {
    return this.host.writer.create(this.#place(name), data, options) as Promise<HostEffect[]>;
  }

  updateEmbeddedDocuments(name: "ActiveEffect", updates: Data[], options: Data = {}): Promise<HostEffect[]> {
    return this.host.writer.update(this.#place(name), updates, options) as Promise<HostEffect[]>;
  }

  deleteEmbeddedDocuments(name: "ActiveEffect", ids: string[], options: Data = {}): Promise<HostEffect[]> {
    return this.host.writer.delete(this.#place(name), ids, options) as Promise<HostEffect[]>;
  }

  #place(documentName: "ActiveEffect") {
    return { documentName, parent: this, pack: this.pack };
  }
}
