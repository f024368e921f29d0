import type { Page } from "playwright-core";

export type CpuClock = () => Promise<number>;

/** Reads the CPU time that a page has used, in milliseconds. */
export async function cpuClockOf(page: Page): Promise<CpuClock> {
  const session = await page.context().newCDPSession(page);
  await session.send("Performance.enable", { timeDomain: "threadTicks" });
  return async () => {
    const { metrics } = await session.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);
  };
}
