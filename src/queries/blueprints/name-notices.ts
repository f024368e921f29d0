import type { Text } from "../../core/text";
import { nameCheck, type NameCheck } from "../../domain/exchange/unknown-names";
import type { Env } from "../../model/ports/env";
import type { Notice } from "../kit/widgets";

/** An editor's warnings about the skills and tags that nothing in the world has. */
export async function nameNotices(env: Env, warnings: (check: NameCheck) => Text[]): Promise<Notice[]> {
  const check = nameCheck(env, await env.world.catalogue());
  return warnings(check).map((line, index) => ({ id: `unknown${index}`, line }));
}
