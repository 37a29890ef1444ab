// The worker that is started before its commit is made.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { createTeam, edit, TRAILER } from "../support/team.js";

/** A message linter that takes longer than that worker does to start. */
const outlasting = (then) =>
  `#!/bin/sh\nwhile [ -e "$(git rev-parse --git-dir)/collab-ticket" ]; do sleep 0.02; done\n${then}\n`;

test("a commit that outlasts the early worker is reviewed once", async () => {
  const { person, ada, bob, quiet } = await createTeam();
  person.write({ ".git/hooks/commit-msg": outlasting("exit 0") });
  await ada.commitHandoff(edit(1));
  await bob.called();
  await quiet();
  expect(bob.calls()).toHaveLength(1);
});

test("a commit that is refused starts no review", async () => {
  const { person, ada, bob, quiet, events } = await createTeam();
  person.write({ ".git/hooks/commit-msg": outlasting("exit 1") });
  await expect(ada.commitHandoff(edit(1))).rejects.toThrow("exited 1");
  await quiet();
  expect([bob.calls(), await events()]).toEqual([[], []]);
});

test.each([
  ["a hook adds", { ".git/hooks/commit-msg": `#!/bin/sh\nprintf '\\n${TRAILER}\\n' >>"$1"\n` }, "Work"],
  ["ends a long message", {}, `Work\n\n${"A line of the body.\n".repeat(500)}\n${TRAILER}`],
])("a ticket that a dead worker left hides no trailer that %s", async (_, hooks, message) => {
  const { person, ada, bob } = await createTeam();
  person.write({ ...hooks, ".git/worktrees/ada/collab-ticket": "" });
  await ada.commit(message, edit(1));
  await bob.called();
  expect(existsSync(join(person.path, ".git/worktrees/ada/collab-ticket"))).toBe(false);
});
