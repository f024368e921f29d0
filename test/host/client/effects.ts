import { dataAt, listAt, textAt, type Data } from "../common/data";
import type { HostItem } from "./items";
import { HostDocument } from "./document";

/** An Active Effect on an item. */
export class HostEffect extends HostDocument {
  override get parent(): HostItem | null {
    return super.parent as HostItem | null;
  }

  get disabled(): boolean {
    return this._source.disabled === true;
  }

  get active(): boolean {
    return !this.disabled;
  }

  get transfer(): boolean {
    return this._source.transfer === true;
  }

  get origin(): string | null {
    return textAt(this._source, "origin") || null;
  }

  get description(): string {
    return textAt(this._source, "description");
  }

  get duration(): Data {
    return dataAt(this._source, "duration");
  }

  get isTemporary(): boolean {
    return ["value", "seconds", "rounds", "turns"].some((key) => Number(this.duration[key]) > 0);
  }

  get changes(): Data[] {
    if (this.host.generation >= 14) throw new Error("On v14 an effect's changes are in system.changes.");
    return listAt<Data>(this._source, "changes");
  }
}
