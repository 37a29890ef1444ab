import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { approves, createTeam, edit } from "../support/team.js";
import { canMount, withMounts } from "./support.js";

test.runIf(canMount)("a full disk refuses a handoff or delays a verdict, and loses neither", async () => {
  const { ada, bob, person } = await createTeam(withMounts);
  const gitDir = `${person.path}/.git`;
  const fill = `cat /dev/zero > "${gitDir}/filler" 2>/dev/null || true`;
  bob.script("review", approves({ run: fill }), approves());
  ada.write(edit(1));
  await ada.ok("status");
  const script = `cp -a "$0" "$TMPDIR/git" && mount -t tmpfs -o size=4m none "$0" && cp -a "$TMPDIR/git/." "$0" || exit
    ${fill}
    gitcollab handoff -m Work; echo "full: $?"
    gitcollab status; echo "status: $?"
    rm "$0/filler"
    gitcollab handoff -m Work
    until [ -e "$0/filler" ] && [ -z "$(ls "$0/collab/live")" ]; do sleep 0.05; done
    gitcollab wait; echo "full again: $?"
    rm "$0/filler"
    gitcollab wait; echo "freed: $?"
    git fsck --no-dangling && git log -1 --notes=collab`;
  const { stdout, stderr } = await ada.run("unshare", ["-rm", "sh", "-c", script, gitDir]);
  expect(stdout, stderr).toMatch(/full: 1.*status: 0.*full again: 1.*freed: 0.*Notes \(collab\):\s+APPROVED from bob/s);
  expect(stderr.match(/hint: free some disk space/g), stderr).toHaveLength(2);
});

test.runIf(canMount)("a full disk leaves a file of the person's as it was", async () => {
  const { person } = await createTeam(withMounts);
  rmSync(join(person.path, ".git/collab/local"), { force: true });
  rmSync(join(person.path, ".git/info/exclude"), { force: true });
  // It ends just short of a block, so it needs another to grow.
  person.write({ "AGENTS.md": "# Rules that are not committed yet".padEnd(4090) });
  const script = `cp -a "$0" "$TMPDIR/copy" && mount -t tmpfs -o size=4m none "$0" && cp -a "$TMPDIR/copy/." "$0" || exit
    cd "$0" && cat /dev/zero > .git/filler 2>/dev/null
    gitcollab init --yes; gitcollab config set setup "echo ${"x".repeat(5000)}"
    for file in AGENTS.md .gitcollabrc.json; do cat $file; echo; done; ls -A`;
  const { stdout, stderr } = await person.run("unshare", ["-rm", "sh", "-c", script, person.path]);
  expect(stdout).toContain(`${person.read("AGENTS.md")}\n${person.read(".gitcollabrc.json")}\n`);
  expect(stdout).not.toContain(".tmp");
  expect(stderr.match(/hint: free some disk space/g), stderr).toHaveLength(2);
});
