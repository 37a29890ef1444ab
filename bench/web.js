import { launchChromium } from "../test/browser/chromium.js";
import { servePage } from "../test/web/serve.js";
import { inScene } from "./scene.js";

/** The milliseconds from opening the address to the drawn first view, each time in a new browser profile. */
export function measureFirstView(shell, rounds) {
  return withPage(shell, async (browser, { address }) => {
    const times = [];
    for (let round = -1; round < rounds; round++) {
      const page = await browser.newPage();
      await page.addInitScript(noteWhenDrawn, "main .card, main .empty");
      await page.goto(address);
      const ms = await page.evaluate(() => globalThis.drawn);
      if (round >= 0) times.push(ms);
      await page.close();
    }
    return times;
  });
}

/** Opens a change that rewrites 10,000 lines, a diff of 20,000, and scrolls to its end a window at a time. */
export async function measureLargeDiff() {
  const code = (factor) =>
    Array.from(
      { length: 10_000 },
      (_, at) => `export const f${at} = (x) => scale(x * ${factor}, "unit ${at}"); // note\n`,
    ).join("");
  const scenes = inScene({}, async function* ({ person, ada, idle }) {
    await person.commit("Add a large file", { "large.js": code(1) });
    await ada.git("merge", "--quiet", "main");
    ada.write({ "large.js": code(2) });
    const { id } = await ada.json("handoff", "-m", "Double everything", "--wait");
    await idle();
    yield await withPage(person, async (browser, { address, origin }) => {
      const context = await browser.newContext();
      const page = await context.newPage();
      await page.goto(address);
      await page.locator("main .card").first().waitFor();
      await page.goto("about:blank");
      await page.addInitScript(noteWhenDrawn, ".line.removed");
      await page.goto(`${origin}/#/changes/${id}`);
      const firstPaintMs = await page.evaluate(() => globalThis.drawn);
      const longestTaskMs = await page.evaluate(scrollThrough);
      await page.locator('.line[data-after="10000"]').waitFor();
      return { firstPaintMs, longestTaskMs };
    });
  });
  for await (const result of scenes) return result;
}

async function withPage(shell, measure) {
  const browser = await launchChromium();
  try {
    const server = await servePage(shell);
    return await measure(browser, server).finally(server.stop);
  } finally {
    await browser.close();
  }
}

// These two run in the browser.

function noteWhenDrawn(selector) {
  globalThis.drawn = new Promise((resolve) => {
    const look = () =>
      document.querySelector(selector) ? setTimeout(() => resolve(performance.now())) : requestAnimationFrame(look);
    requestAnimationFrame(look);
  });
}

/** The longest that the page was busy, since it began to load. The browser reports nothing under 50 ms. */
async function scrollThrough() {
  const durations = [50];
  const observer = new PerformanceObserver((list) =>
    durations.push(...list.getEntries().map(({ duration }) => duration)),
  );
  observer.observe({ type: "long-animation-frame", buffered: true });
  while (scrollY + innerHeight < document.documentElement.scrollHeight - 1) {
    scrollBy(0, innerHeight);
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  }
  return Math.max(...durations);
}
