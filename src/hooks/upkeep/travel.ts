import { withWindows } from "../../applications/load";
import { partyOf } from "../../domain/passing-days/party";
import { clockMark, daysOnClock, MOST_DAYS_UNASKED } from "../../domain/places/days";
import { placesOf } from "../../domain/settings/places";
import { runsTheWorld } from "../../foundry/orders";
import { liveEnv } from "../../foundry/world";
import { sendQuietly } from "./quiet";

// The party follows the active scene, and if the GM so chooses, its days follow the world clock.

function sceneActivated(id: string | null): void {
  const place = runsTheWorld() && placesOf(liveEnv()).find(({ scene }) => scene?.id === id);
  if (place) void sendQuietly("goTo", null, { place: place.id });
}

let isFollowing = false;
/** The GM is asked once for each leap, and not at every round of combat after it. */
let askedAtMark: number | undefined;

/** The clock may move on while a step is under way, so it is read again after each. */
async function followClock(): Promise<void> {
  if (isFollowing || !runsTheWorld()) return;
  const env = liveEnv();
  const [days, mark] = [daysOnClock(env), clockMark(env)];
  const mustAsk = days > MOST_DAYS_UNASKED;
  if (mustAsk && askedAtMark !== mark) void withWindows((all) => all.openBoard());
  askedAtMark = mustAsk ? mark : undefined;
  if (days < 1 || mustAsk) return;

  isFollowing = true;
  try {
    await sendQuietly("followClock", null, { actors: partyOf(env) });
  } finally {
    isFollowing = false;
  }
  if (clockMark(liveEnv()) !== mark) await followClock();
}

export function watchTravel(): void {
  Hooks.on("updateScene", (scene, changes) => {
    if (changes.active) sceneActivated(scene.id);
  });
  Hooks.on("createScene", (scene) => {
    if (scene._source.active) sceneActivated(scene.id);
  });
  Hooks.on("updateWorldTime", () => void followClock());
  void followClock();
}
