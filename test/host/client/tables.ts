import { listAt, type Source } from "../common/data";
import { Collection } from "./collection";
import { HostDocument } from "./document";

/** It cannot be rolled here: in Foundry that may write to it. */
export class HostTable extends HostDocument {
  get results(): Collection<Source> {
    return new Collection(listAt(this._source, "results").map((result) => [result._id, result]));
  }
}
