import axe from "axe-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { servePage } from "../web/serve.js";
import { launchChromium } from "./chromium.js";

/** Gives `visit(shell)`, which serves the page from there and opens it. A script error or a request to elsewhere fails the test. */
export function useBrowser() {
  let browser;
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());
  return async (shell, options) => {
    const server = await servePage(shell);
    const context = await browser.newContext({ viewport: { width: 1280, height: 860 }, timezoneId: "UTC", ...options });
    const faults = [];
    context.setDefaultTimeout(60_000);
    context.on("weberror", (thrown) => faults.push(thrown.error().stack));
    context.on("console", (line) => /Content Security Policy|Trusted/.test(line.text()) && faults.push(line.text()));
    context.on("request", (sent) => sent.url().startsWith(server.origin) || faults.push(`asked for ${sent.url()}`));
    onTestFinished(async () => {
      await context.close();
      await server.stop();
      expect(faults).toEqual([]);
      expect(server.output.stderr).not.toContain("bug");
    });
    const page = await context.newPage();
    await page.goto(server.address);
    await page.getByRole("heading", { name: "Needs you", exact: true }).waitFor();
    return {
      page,
      server,
      go: (path) => page.goto(`${server.origin}/#/${path}`),
      sees: (text, within = page) => within.getByText(text).first().waitFor(),
      press: (name, within = page) => within.getByRole("button", { name, exact: true }).first().click(),
      dialog: page.getByRole("dialog"),
    };
  };
}

/** What axe rates as serious or worse. */
export async function seriousViolations(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"] }));
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html}\n${failureSummary}`));
}
