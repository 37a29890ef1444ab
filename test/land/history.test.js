import { expect, test } from "vitest";
import { refused } from "../run/support.js";
import { createTeam, edit } from "../support/team.js";

test("a private file that was committed and removed again does not reach the target's history", async () => {
  const { person, ada } = await createTeam({ files: { ".gitignore": ".env\n" } });
  for (const shell of [person, ada]) shell.write({ ".env": "KEY=private\n" });
  await ada.git("add", "-f", ".env");
  await ada.commit("Begin", edit(1));
  await ada.git("rm", "--cached", ".env");
  expect((await ada.handoff(edit(2))).code).toBe(0);
  await refused(person.gitcollab("accept", "--yes"), 1, /its commits hold \.env.*--squash/s);
  await person.ok("accept", "--yes", "--squash");
  expect(person.read("app.js")).toBe(edit(2)["app.js"]);
  expect(await person.git("log", "-p")).not.toContain("KEY=private");
});
