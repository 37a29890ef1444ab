import { expect, test } from "vitest";
import { approves, blocker, createTeam, eventually, objects } from "../support/team.js";
import { draft } from "./busy-team.js";
import { useBrowser } from "./visit.js";

const visit = useBrowser();
const app = (value) => ({ "app.js": `export const value = ${value};\n` });

/** A run whose driver declines the finding and changes nothing more. */
async function stalledTeam() {
  const team = await createTeam();
  team.ada.script("build", { write: app(1) }, { replies: "declined", message: "Keep it" });
  team.bob.script("review", objects([blocker("The value is wrong")]), objects([], { earlier: "open" }));
  expect((await team.person.gitcollab("run", "Set the value", "--driver", "ada")).code).toBe(4);
  return team;
}

test("the person rules on a stall and accepts the change", async () => {
  const team = await stalledTeam();
  const { page, sees, press, dialog } = await visit(team.person);
  const [reviewer, driver] = [0, 1].map((at) => page.locator("blockquote").nth(at));
  await sees("The value is wrong, in detail.", reviewer);
  await sees("It is declined, see app.js:1.", driver);
  expect((await reviewer.boundingBox()).y).toBe((await driver.boundingBox()).y);

  await page.getByLabel("Your reason").fill("One is right");
  await press("Side with ada: waive it");
  await press("Accept");
  await sees("ruled for the driver", dialog);
  await press("Land on main");
  await sees("Nothing needs you");
  await sees(/^Landed c-/);
  expect(team.person.read("app.js")).toBe(app(1)["app.js"]);
  expect(await team.events("ruling")).toMatchObject([{ by: "person", side: "driver", text: "One is right" }]);
});

test("a run that is resumed from the page goes on when the tab is closed", async () => {
  const team = await stalledTeam();
  team.ada.script("build", { gate: "go", write: app(2) });
  team.bob.script("review", approves());
  const { page, sees, press, dialog } = await visit(team.person);
  await press("Side with bob: fix it");
  await sees("The run has ended");
  await press("Resume");
  await press("Resume", dialog);
  await dialog.waitFor({ state: "detached" });
  await sees("is building");
  await page.close();
  team.open("go");
  await eventually(async () => expect(await team.changes()).toMatchObject([{ state: "approved" }]));
});

test("a run whose process dies, which rings no bell, comes to need the person", async () => {
  const team = await createTeam();
  team.ada.script("build", { gate: "end" });
  const run = team.person.gitcollab("run", "Set the value", "--driver", "ada");
  await team.ada.called();
  const { page, sees } = await visit(team.person);
  await sees("is building");
  run.child.kill("SIGKILL");
  team.open("end");
  await page.getByRole("button", { name: "Resume" }).waitFor();
});

test("a turn's activity and its verdict arrive without a reload, in every tab, and an idle page asks for nothing", async () => {
  const gated = (gate) =>
    `until [ -f "$HOME/${gate}" ] || grep -q 0 app.js; do sleep 0.05; done; echo "${gate} is" well`;
  const team = await createTeam({ config: { checks: { lint: gated("one"), test: gated("two") }, sandbox: false } });
  const home = team.world.at("home");
  const { page, server, go, sees } = await visit(team.person);
  await go("timeline");
  await sees("Nothing has happened yet");
  // More tabs than a browser has connections for.
  const tabs = [];
  for (let count = 0; count < 7; count++) {
    tabs.push(await page.context().newPage());
    await tabs[count].goto(server.origin);
    await sees("Nothing needs you", tabs[count]);
  }
  let loads = 0;
  page.on("load", () => loads++);
  team.bob.script("review", approves({ gate: "go", summary: "Nothing to add." }));
  const handoff = team.ada.handoff(app(1));
  await sees("$ until");
  home.write({ one: "" });
  await sees("one is well");
  home.write({ two: "" });
  await sees("is reviewing");
  team.open("go");
  await sees("Nothing to add.");
  await handoff;
  expect(loads).toBe(0);
  for (const tab of tabs) await sees("Nothing to add.", tab);

  await team.idle();
  const quiet = await page.context().newPage();
  await quiet.clock.install();
  await quiet.goto(server.origin);
  await sees("Nothing to add.", quiet);
  await quiet.waitForLoadState("networkidle");
  const asked = [];
  quiet.on("request", (sent) => asked.push(sent.url()));
  await quiet.clock.runFor("10:00");
  await quiet.evaluate(() => fetch("/icon.svg"));
  expect(asked).toEqual([`${server.origin}/icon.svg`]);

  await server.stop();
  await sees("gitcollab ui has ended");
});

test("a handoff that arrives while the person reads is announced, and never lands in place of the one shown", async () => {
  const team = await createTeam();
  const { person, ada, bob } = team;
  await ada.handoff(app(1));
  const [{ id }] = await team.changes();
  const { page, go, sees, press, dialog } = await visit(person);
  await go(`changes/${id}`);
  await press("Accept");
  await sees("app.js", dialog);

  await person.ok("reopen", "Make it two", id);
  bob.script("review", approves());
  expect((await ada.handoff(app(2))).code).toBe(0);
  await press("Land on main");
  await sees("has changed since the page showed it", dialog);
  await press("Cancel");
  await sees("Go to the latest, round 2");
  expect(await page.locator(".line.added").allInnerTexts()).toEqual(["export const value = 1;"]);
  expect(await page.getByRole("button", { name: "Accept" }).count()).toBe(0);
  expect(await team.events("accepted")).toEqual([]);
});

test("the person sends a change back, rejects one, and judges one that has no other reviewer", async () => {
  const team = await createTeam({ agents: { ada: {} } });
  team.ada.write(app(1));
  await team.ada.ok("handoff", "-m", "Change the app");
  const { page, go, press, sees, dialog } = await visit(team.person);
  await press("Approve");
  await press("Approve", dialog);
  await press("Send back");
  await dialog.getByRole("textbox").fill("It crashes at start");
  await press("Send back", dialog);
  await sees("Nothing needs you");
  const [change] = await team.changes();
  expect(change.findings).toMatchObject([{ by: "person", title: "It crashes at start" }]);
  await go(`changes/${change.id}`);
  await press("Reject");
  await dialog.getByRole("textbox").fill("Not needed");
  await press("Reject", dialog);
  await sees("rejected: Not needed", page.locator("main"));
});

test("the person approves a plan and a helper, files and accepts a task, decides and speaks", async () => {
  const team = await createTeam();
  const { person, ada, bob } = team;
  ada.script("plan", draft);
  bob.script("debate", { agrees: true, objections: [] });
  bob.script("build", { write: { "a.js": "a\n" } }, { write: { "b.js": "b\n" } });
  await person.gitcollab("plan", "Resume large uploads");
  const { page, go, sees, press, dialog } = await visit(person);
  await press("Approve");
  await press("Approve and build");
  await page.getByRole("button", { name: "Accept", exact: true }).nth(1).click();
  await sees("2 changes land together", dialog);
  await press("Land on main");
  await sees("Nothing needs you");
  expect(await person.git("ls-files", "?.js")).toBe("a.js\nb.js");

  await ada.ok("agent", "propose", "docs", "--role", "reviewer", "-m", "For the manual", "--", "sh", "-c", "true");
  await sees('["sh","-c","true"]');
  await press("Approve");
  await press("Add the agent");
  await sees("Nothing needs you");
  expect(await person.ok("agent", "list")).toContain("docs");

  await go("board");
  await press("Add a task");
  await dialog.getByRole("textbox").first().fill("Count the proxies");
  await press("Add", dialog);
  await sees("Count the proxies", page.locator(".board"));
  await bob.ok("task", "claim");
  await bob.ok("task", "done", "-m", "There are two");
  await go("");
  await sees("There are two");
  await press("Accept");
  await press("Accept as done");
  await sees("Nothing needs you");
  expect(await team.events("task-closed")).toMatchObject([{ outcome: "done" }]);

  await go("decisions");
  await press("Record a decision");
  await dialog.getByRole("textbox").first().fill("Parts are 8 MB");
  await press("Record", dialog);
  await sees("Parts are 8 MB.", page.locator(".rows"));

  ada.script("chat", { say: "They are confirmed one by one." });
  await go("chat");
  await page.getByLabel("Your message").fill("@ada how are parts confirmed?");
  await page.keyboard.press("Enter");
  await sees("They are confirmed one by one.", page.locator(".talk"));
});
