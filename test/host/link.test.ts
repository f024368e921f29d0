import { afterEach, expect, it, vi } from "vitest";
import { connect, createServer, idFor, Link } from ".";
import { actorOf, record, seatsOn } from "./testing";

const WREN = "Wren Tallow";
const EVENT = "module.make-and-mend";

afterEach(() => vi.useRealTimers());

it.each([
  ["before", 1],
  ["after", 2],
] as const)("a cut %s the second write leaves %i applied and the call unsettled", async (point, applied) => {
  vi.useFakeTimers();
  const [player, gm] = await seatsOn(createServer(), "player1", "gm");
  const settled = vi.fn();
  player.link.cutAtWrite(2, point);
  await actorOf(player, WREN).update({ "flags.world.step": 1 });
  actorOf(player, WREN).update({ "flags.world.step": 2 }).then(settled, settled);
  await vi.runAllTimersAsync();

  expect(actorOf(gm, WREN).flags.world).toEqual({ step: applied });
  expect(actorOf(player, WREN).flags.world).toEqual({ step: 1 });
  expect(settled).not.toHaveBeenCalled();
  expect(player.globals.game.socket.connected).toBe(false);
});

it("keeps order when later packets have shorter delays", async () => {
  vi.useFakeTimers();
  const server = createServer();
  const [gm] = await seatsOn(server, "gm");
  const player = await connect(server, "player1", { link: new Link() });
  let delay = 100;
  player.link.delay = () => (delay -= 10);
  const seen = record(gm, "updateActor");
  for (const step of [1, 2, 3]) void actorOf(player, WREN).update({ "flags.world.step": step });
  await vi.advanceTimersByTimeAsync(89);
  expect(seen).toEqual([]);
  await vi.runAllTimersAsync();
  expect(seen.map(({ args }) => args[1])).toMatchObject([1, 2, 3].map((step) => ({ flags: { world: { step } } })));
});

it("relays to every other tab with the sender's id", async () => {
  vi.useFakeTimers();
  const seats = await seatsOn(createServer(), "player1", "player1", "gm");
  const heard = seats.map((seat) => {
    const listener = vi.fn();
    seat.globals.game.socket.on(EVENT, listener);
    return listener;
  });
  seats[0].globals.game.socket.emit(EVENT, { lost: undefined, kept: 1 });
  await vi.runAllTimersAsync();
  const call = [{ kept: 1 }, idFor("player1")];
  expect(heard.map(({ mock }) => mock.calls)).toStrictEqual([[], [call], [call]]);
});

it("keeps a user active until their last tab closes", async () => {
  vi.useFakeTimers();
  const [first, second, assistant] = await seatsOn(createServer(), "gm", "gm", "gm2");
  const { users } = assistant.globals.game;
  const seen = record(assistant, "userConnected");
  first.disconnect();
  await vi.runAllTimersAsync();
  expect(users.activeGM?.name).toBe("gm");
  second.disconnect();
  await vi.runAllTimersAsync();
  expect(users.activeGM?.name).toBe("gm2");
  expect(seen.map(({ args }) => args[1])).toEqual([false]);
});
