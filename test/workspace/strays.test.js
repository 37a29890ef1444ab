// A worker searches a pooled checkout for stray files after a review, and the next review may go by that search.
import { expect, test } from "vitest";
import { approves, createTeam, edit } from "../support/team.js";

const listing = approves({ run: "git status --short --ignored; find src -name .git; cat src/deep/kept.js" });

test.each([
  ["nothing happens", () => {}],
  ["a file is added deep down", (slot) => slot.write({ "src/deep/stray.js": "stray\n" })],
  ["a tracked folder becomes a repository", (slot) => slot.run("git", ["init", "-q", "src"])],
  ["an ignored folder is added", (slot) => slot.write({ "build/out.js": "stray\n" })],
  ["a tracked file is edited in place", (slot) => slot.write({ "src/deep/kept.js": "edit\n" })],
  [
    "a file is added and its folder's time set back",
    (slot) => slot.run("sh", ["-c", "cp -pR src ../was && echo >src/stray && touch -r ../was src"]),
  ],
  [
    "a folder becomes a link",
    (slot) => slot.run("sh", ["-c", "mv src ../moved && echo >../moved/stray && ln -s ../moved src"]),
  ],
])("the next reviewer gets a clean checkout when after that search %s", async (_, meddle) => {
  const files = { ".gitignore": "build\n", "src/deep/kept.js": "kept\n" };
  const { world, person, ada, bob, quiet } = await createTeam({ files });
  bob.script("review", listing);
  await ada.handoff(edit(1));
  await quiet();
  expect(JSON.parse(person.read(".git/worktrees/review-1/collab-untracked.json")).untracked).toEqual([]);
  expect((await meddle(world.at(bob.calls()[0].cwd)))?.code ?? 0).toBe(0);
  await ada.handoff(edit(2));
  expect(bob.calls().map(({ ran }) => ran)).toEqual(["kept\n", "kept\n"]);
});

test("what that search finds is removed before the next review", async () => {
  const { ada, bob, quiet } = await createTeam({ files: { "src/deep/kept.js": "kept\n" } });
  bob.script("review", approves({ write: { "src/deep/notes.md": "mine\n" } }), listing);
  await ada.handoff(edit(1));
  await quiet();
  await ada.handoff(edit(2));
  expect(bob.calls()[1].ran).toBe("kept\n");
});
