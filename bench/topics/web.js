import { inScene } from "../scene.js";
import { counted, median } from "../timing.js";
import { measureFirstView, measureLargeDiff } from "../web.js";

export default async function* ({ rounds, events: sizes }) {
  let fewest;
  for (const events of [sizes[0], sizes.at(-1)]) {
    yield* inScene({ events }, async function* ({ person, ada, edit, idle }) {
      await edit();
      await ada.ok("handoff", "-m", "Edit", "--wait");
      await idle();
      const ms = median(await measureFirstView(person, rounds));
      const what = `${counted(events, "events")}: first view`;
      yield fewest
        ? { what: `${what}, to that with ${sizes[0]}`, ms, value: ms / fewest, unit: "×", limit: 2 }
        : { what, ms };
      fewest ??= ms;
    });
  }
  const { firstPaintMs, longestTaskMs } = await measureLargeDiff();
  yield { what: "20,000-line diff: first lines drawn", value: Math.round(firstPaintMs), unit: " ms", limit: 2000 };
  yield {
    what: "20,000-line diff: longest frame, loading and scrolling to its end",
    value: Math.round(longestTaskMs),
    unit: " ms",
    limit: 1000,
  };
}
