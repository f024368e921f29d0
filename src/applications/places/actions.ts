import { liveEnv } from "../../foundry/world";
import { workersAmong } from "../../queries/actors";
import type { SourceHome } from "../../queries/places/source-edits";
import { act } from "../kit/act";
import { argsOf } from "../kit/actions";
import { knownActors } from "../kit/actors";
import { openSource } from "./source";

export function editSource(_event: Event, target: HTMLElement): Promise<void> {
  return openSource(argsOf<SourceHome>(target));
}

/** A character's sheet shows which skills the starters can call for. */
export async function addStarterPlaces(): Promise<void> {
  const people = workersAmong(liveEnv(), knownActors());
  await act("addPlaces", null, { sample: people[0]?.value });
}
