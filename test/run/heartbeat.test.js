import { expect, onTestFinished, test, vi } from "vitest";
import { narrator } from "../../src/flows/narrator.ts";
import { toPlain } from "../../src/views/style.ts";

test("each minute of silence is broken by one line that says who is at work", () => {
  vi.useFakeTimers({ toFake: ["performance", "Date"] });
  const uptime = vi.spyOn(process, "uptime").mockImplementation(() => performance.now() / 1000);
  onTestFinished(() => {
    uptime.mockRestore();
    vi.useRealTimers();
  });
  const said = [];
  const context = {
    repo: { commonDir: "no-such-folder" },
    now: () => new Date(),
    progress: (text) => said.push(toPlain(text)),
  };
  const narrate = narrator(context);
  const running = [{ id: "e-1", agent: "ada", job: "build", round: 0, at: new Date().toISOString() }];
  for (let second = 0; second <= 130; second += 10) {
    narrate(running);
    vi.advanceTimersByTime(10_000);
  }
  expect(said).toEqual(["round 1: ada builds", "  still at work: ada (60 s)", "  still at work: ada (2 min)"]);
});
