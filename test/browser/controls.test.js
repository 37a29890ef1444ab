import { expect, test } from "vitest";
import { approves, blocker, createTeam, edit, eventually, objects } from "../support/team.js";
import { useBrowser } from "./visit.js";

const visit = useBrowser();

test("Stop ends a running review", async () => {
  const { person, ada, bob, changes, events } = await createTeam();
  bob.script("review", approves({ gate: "never" }));
  await ada.commitHandoff(edit(1));
  await bob.called();
  const { go, press, dialog } = await visit(person);
  await go(`changes/${(await changes())[0].id}`);
  await press("Stop");
  await press("Stop", dialog);
  await eventually(async () => expect(await events("paused")).toMatchObject([{ by: "person", reason: "stopped" }]));
});

test("a change at its limit of rounds lands by override, with the reason on record", async () => {
  const { person, ada, bob, events } = await createTeam({ config: { maxRounds: 1 } });
  bob.script("review", objects([blocker("The value is wrong")]));
  await ada.handoff(edit(1));
  const { sees, press, dialog } = await visit(person);
  await press("Accept anyway");
  await sees("is not approved", dialog);
  await dialog.getByLabel("Why does it land all the same?").fill("It is urgent");
  await press("Land by override");
  await sees(/^Landed c-/);
  expect(await events("landed")).toMatchObject([{ override: "It is urgent" }]);
  expect(person.read("app.js")).toBe(edit(1)["app.js"]);
});

test("a task is unblocked, and taken from its agent", async () => {
  const { person, ada, events } = await createTeam();
  const { id } = await person.json("task", "add", "Tidy up");
  await ada.ok("task", "claim", id);
  await ada.ok("task", "block", id, "No access");
  const { go, press, dialog } = await visit(person);
  await go(`board/${id}`);
  for (const [label, type] of [
    ["Unblock", "unblocked"],
    ["Release", "released"],
  ]) {
    await press(label);
    await press(label, dialog);
    await dialog.waitFor({ state: "detached" });
    await eventually(async () => expect(await events(type)).toMatchObject([{ by: "person", task: id }]));
  }
});

test("a decision that supersedes another takes its place", async () => {
  const { person } = await createTeam();
  await person.ok("decide", "Use tabs");
  const { page, go, sees, press, dialog } = await visit(person);
  await go("decisions");
  await press("Supersede");
  await dialog.getByLabel("The decision").fill("Use spaces");
  await press("Record", dialog);
  await sees("Use spaces.", page.locator("main"));
  expect((await person.json("status")).decisions).toMatchObject([{ text: "Use spaces." }]);
});

test("Show older brings in earlier messages", async () => {
  const { person } = await createTeam();
  for (const text of ["First", "Second", "Third"]) await person.ok("say", text);
  const { page, go, sees } = await visit(person);
  await go("chat?limit=2");
  await sees("Second");
  expect(await page.getByText("First").count()).toBe(0);
  await page.getByRole("link", { name: "Show older" }).click();
  await sees("First");
});
