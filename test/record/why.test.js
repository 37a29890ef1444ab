import { expect, test } from "vitest";
import { approves, blocker, createTeam, objects } from "../support/team.js";

const source = Array.from({ length: 60 }, (_, index) => `export const value${index + 1} = ${index};\n`).join("");

async function ruledChange() {
  const team = await createTeam();
  const { person, ada, bob } = team;
  const at = (line) => ({ file: "src/values.js", line });
  bob.script("review", objects([blocker("Zero is a bad default", at(2)), blocker("Far away", at(58))]), approves());
  await ada.commit("Begin", { "src/values.js": source });
  await ada.handoff({ "app.js": "1\n" }, "Add the values", "--ruled-out", "A table: too slow");
  const { id } = (await team.changes())[0].findings[0];
  await ada.ok("reply", id, "--decline", "-m", "Callers rely on zero, see app.js:1");
  await person.ok("rule", id, "--for", "driver", "-m", "Zero stays");
  await ada.handoff({ "app.js": "2\n" }, "Mend the far one");
  return team;
}

test("a line leads to its task, findings, replies and ruling, through a rebase and a rename", async () => {
  const { person, ada, world } = await ruledChange();
  const told = await ada.ok("why", "src/values.js:1");
  for (const text of [
    "Add the values",
    "A table: too slow",
    "Zero is a bad default",
    "Callers rely on zero",
    "Zero stays",
    "1 more finding",
  ])
    expect(told).toContain(text);
  expect(told).not.toContain("Far away");

  await person.commit("Move on", { "other.js": "1\n" });
  await person.git("cherry-pick", "main..collab/ada");
  await person.git("mv", "src/values.js", "src/größe n.js");
  await person.commit("Rename", { "src/größe n.js": `${"// A header\n".repeat(30)}${source}` });
  const found = await world.at(`${person.path}/src`).json("why", "größe n.js:31:5");
  expect(found).toMatchObject({ how: "patch", isCertain: true, was: { file: "src/values.js", line: 1 } });
  expect(found.origins[0].near).toMatchObject([{ ruling: { text: "Zero stays" } }]);
  expect(await person.ok("why", "other.js:1")).toContain("No change on record");
});

test("it says when a link is a guess, and when a line is not there", async () => {
  const { person } = await ruledChange();
  await person.git("merge", "--squash", "collab/ada");
  await person.commit("Add the values (#7)", { "app.js": "edited while merging\n" });
  expect(await person.ok("why", "src/values.js:1")).toMatch(/Not certain[\s\S]*Zero stays/);
  person.write({ "app.js": "not committed\n" });
  expect(await person.ok("why", "app.js:1")).toContain("not committed yet");
  expect((await person.gitcollab("why", "app.js:9")).stderr).toContain("has only 1 line");
  expect((await person.gitcollab("why", "nothing.js:1")).stderr).toContain("no such path");
  for (const place of ["app.js", "app.js:0", "../app.js:1"])
    expect((await person.gitcollab("why", place)).code).toBe(2);
});
