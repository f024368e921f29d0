import { findActor } from "../../foundry/documents";
import { currentSystem } from "../../foundry/system";

export type Choice = { value: string; label: string };

/** A passing shape, such as a Wild Shape, stands for the character who took it. */
function trueFormOf(actor: FoundryActor): FoundryActor {
  const { uuid, name, img, type, _source: source } = actor;
  return findActor(currentSystem().trueForm?.({ uuid, name, img: img ?? "", type, source, items: [] }) ?? "") ?? actor;
}

function choices(actors: FoundryActor[]): Choice[] {
  const unique = [...new Set(actors.map(trueFormOf))];
  return unique.map((actor) => ({ value: actor.uuid, label: (actor.parent ?? actor).name }));
}

function byName(actors: FoundryActor[]): FoundryActor[] {
  return actors.sort((a, b) => a.name.localeCompare(b.name));
}

/** The actors that the user may act for, the likeliest first: those named, then the selected token, then their own. */
export function ownActors(...first: (string | null | undefined)[]): Choice[] {
  const selected = canvas?.tokens?.controlled.map(({ actor }) => actor) ?? [];
  const likely = [...first.map((uuid) => findActor(uuid ?? "")), ...selected, game.user.character];
  const played = byName(game.actors.filter((actor) => actor.hasPlayerOwner));
  const all = [...likely.flatMap((actor) => actor ?? []), ...played, ...byName(game.actors.contents)];
  return choices(all.filter(({ isOwner }) => isOwner));
}

/** The actors that the user knows of. */
export function knownActors(): Choice[] {
  const known = byName(
    game.actors.filter((actor) => actor.hasPlayerOwner || actor.testUserPermission(game.user, "LIMITED")),
  );
  return choices([...known.filter((actor) => actor.hasPlayerOwner), ...known]);
}

export function playedActors(): Choice[] {
  return choices(byName(game.actors.filter((actor) => actor.hasPlayerOwner)));
}
