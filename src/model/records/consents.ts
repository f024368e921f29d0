import * as v from "valibot";
import { Id } from "../../core/schemas";
import { actorRecord } from "./actor-record";

export const Consent = v.object({ lead: v.string(), project: Id, item: v.nullable(Id) });

/** Kept on the actor who gives it, where the lead's owner cannot write. */
export const consentRecord = actorRecord("consents", v.object({ list: v.array(Consent) }), { list: [] });
