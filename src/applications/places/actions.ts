import { cannotWork } from "../../domain/inventory/stash";
import type { SourceHome } from "../../domain/places/sources";
import { liveEnv } from "../../foundry/world";
import { act } from "../kit/act";
import { argsOf } from "../kit/actions";
import { knownActors } from "../kit/actors";
import { openSource } from "./source";

export function editSource(_event: Event, target: HTMLElement): Promise<void> {
  return openSource(argsOf<SourceHome>(target));
}

/** A character's sheet shows which skills the starters can call for. */
export async function addStarterPlaces(): Promise<void> {
  const people = knownActors().filter(({ value }) => !cannotWork(liveEnv(), value).length);
  await act("addPlaces", null, { sample: people[0]?.value });
}
