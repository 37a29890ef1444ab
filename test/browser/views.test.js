import { expect, test } from "vitest";
import { createTeam } from "../support/team.js";
import { createBusyTeam } from "./busy-team.js";
import { seriousViolations, useBrowser } from "./visit.js";

const visit = useBrowser();
const looks = { light: ["light", 1280], dark: ["dark", 1280], narrow: ["light", 380] };

/** With SCREENSHOTS set to a folder, it also leaves a picture there of all that it inspects. */
async function inspect(page, name) {
  await page.locator(".loading").waitFor({ state: "detached" });
  for (const [look, [colorScheme, width]] of Object.entries(looks)) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 860 });
    const path = `${process.env.SCREENSHOTS}/${name}-${look}.png`;
    if (process.env.SCREENSHOTS) await page.screenshot({ path, fullPage: name !== "accept" });
    expect.soft(await seriousViolations(page), `${name}, ${look}`).toEqual([]);
    const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    expect.soft(overflow, `${name}, ${look}`).toBeLessThanOrEqual(0);
  }
}

test("every view passes axe and fits its window, in both themes and when narrow", async () => {
  const { person, bob, ada, ids } = await createBusyTeam();
  const { page, go, sees } = await visit(person);
  await sees("method");
  await inspect(page, "needs-you");
  await page.setViewportSize({ width: 1280, height: 860 });
  for (const key of ["j", "j", "j", "k"]) await page.keyboard.press(key);
  expect(await page.locator(":focus h2 a").innerText()).toBe("Show file sizes in readable units");
  const scrolled = await page.evaluate(() => scrollY);
  for (const key of ["Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await sees("Squash into one commit");
  expect(await page.evaluate(() => scrollY)).toBe(scrolled);
  await inspect(page, "accept");
  await page.keyboard.press("Escape");
  expect(await page.locator(":focus").innerText()).toBe("Accept");

  ada.script("review", { gate: "never" });
  bob.write({ "notes.md": "# Proxies\n" });
  await bob.ok("handoff", "-m", "Write down what the proxies do");
  const views = [
    ["timeline", "timeline", "is reviewing"],
    ["changes", "changes", "Retry failed uploads"],
    ["change", `changes/${ids.stalled}`, "ATTEMPTS"],
    ["approved", `changes/${ids.approved}`, "sizeText"],
    ["board", "board", "Awaiting acceptance"],
    ["plan", `board/${ids.plan}`, "Nothing says where"],
    ["task", `board/${ids.task}`, "staging proxy"],
    ["chat", "chat", "shall I file a task?"],
    ["decisions", "decisions", "proxy settings"],
    ["search", "search?text=upload", "Retry failed uploads"],
  ];
  for (const [name, path, text] of views) {
    await go(path);
    await page.reload();
    await sees(text);
    await inspect(page, name);
  }
});

test("each empty view says what will appear in it, and the keyboard reaches them all", async () => {
  const { person } = await createTeam();
  const { page, sees } = await visit(person);
  const empty = [
    "Nothing needs you",
    "Nothing has happened yet",
    "No change yet",
    "No task is open",
    "Nothing has been said",
    "Nothing has been decided",
  ];
  for (const [at, text] of empty.entries()) {
    await page.keyboard.press(`${at + 1}`);
    await sees(text);
    expect(await seriousViolations(page)).toEqual([]);
  }
  await page.keyboard.press("/");
  await page.keyboard.type("1 jk\n");
  await sees("Results for “1 jk”");
  await sees("Nothing matches");
  await inspect(page, "empty");

  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await page.reload();
  await sees("Nothing matches");
  expect(await page.evaluate(() => getComputedStyle(document.body).colorScheme)).toBe("dark");
});
