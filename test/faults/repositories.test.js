import { spawnSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import which from "which";
import { edit, eventually, TRAILER } from "../support/team.js";
import { createRepository, createWorld } from "../support/world.js";

const [major, minor] = spawnSync("git", ["--version"], { encoding: "utf8" }).stdout.match(/\d+/g).map(Number);
const has = (tool) => (tool === "reftable" ? major > 2 || minor >= 45 : which.sync(tool, { nothrow: true }));

// Approves an even value, and only if its prompt shows that value.
const reviewer = `line=$(cat app.js); grep -qxF "+$line" || exit 1
case $line in *2*) echo '{"status":"APPROVED","earlier":[{"id":"'$GITCOLLAB_OPEN_FINDINGS'","state":"fixed"}]}' ;;
*) echo '{"status":"CHANGES_REQUESTED","findings":[{"severity":"high","file":"app.js","line":1,"title":"Déjà odd"}]}' ;; esac`;
const files = { ...edit(0), "lib/deep.js": "deep\n" };

const plain = (options) => (world) => createRepository(world, { files, ...options });
const prepared = (script) => async (world) => {
  const person = await plain()(world);
  expect(await person.run("sh", ["-ec", script])).toMatchObject({ code: 0 });
  return person;
};
const cloned = (script) => async (world) => {
  const origin = await plain({ name: "origin" })(world);
  await origin.commit("More", { "lib/deep.js": "deeper\n" });
  await origin.git("config", "uploadpack.allowFilter", "true");
  expect(await world.at(".").run("sh", ["-ec", script, `file://${origin.path}`])).toMatchObject({ code: 0 });
  return world.at("project");
};
const oddSettings = `log.showSignature=true log.decorate=full log.date=relative log.follow=true format.pretty=oneline
  color.ui=always diff.noprefix=true diff.external=false diff.renames=copies diff.context=0 diff.orderFile=/dev/null
  core.abbrev=4 core.commentChar=C core.logAllRefUpdates=false core.pager=false i18n.logOutputEncoding=UTF-16
  grep.patternType=perl status.showUntrackedFiles=no commit.verbose=true trailer.separators=% merge.ff=false
  notes.displayRef=refs/notes/other core.notesRef=refs/notes/other core.safecrlf=true safe.bareRepository=explicit`;

test.for([
  ["bare, with worktrees", cloned("git clone -q --bare $0 bare.git; git -C bare.git worktree add ../project main")],
  ["shallow", cloned("git clone --depth 1 $0 project")],
  ["partial", cloned("git clone --filter=blob:none --sparse $0 project")],
  ["sparse", prepared("git sparse-checkout set --sparse-index docs")],
  [
    "with a submodule",
    cloned(`git config --global protocol.file.allow always; git clone $0 project; cd project
      git submodule add $0 vendor; git commit -m Vendor`),
    { check: "test -e vendor/app.js" },
  ],
  [
    "that is a submodule",
    async (world) => {
      await cloned("git init project; cd project; git -c protocol.file.allow=always submodule add $0 inner")(world);
      return world.at("project/inner");
    },
  ],
  ["with its git dir elsewhere", cloned("git clone --separate-git-dir=elsewhere.git $0 project")],
  [
    "with LFS",
    prepared("git lfs install; git lfs track '*.bin'; echo old > big.bin; git add -A; git commit -m LFS"),
    { needs: "git-lfs", check: "grep -q new big.bin", more: { "big.bin": "new\n" } },
  ],
  ["with SHA-256", plain({ flags: ["--object-format=sha256"] })],
  ["with reftable", plain({ flags: ["--ref-format=reftable"] }), { needs: "reftable" }],
  ["with no commit yet", prepared("git update-ref -d HEAD"), { isEmpty: true }],
  ["whose base is trunk", plain({ flags: ["--initial-branch=trunk"] })],
  [
    "with signed commits",
    prepared(`ssh-keygen -q -t ed25519 -N '' -f ~/key; git config gpg.format ssh; git config user.signingKey ~/key
      git config commit.gpgSign true; git config log.showSignature true`),
    { needs: "ssh-keygen", header: "gpgsig" },
  ],
  [
    "with a message linter",
    prepared(`printf '#!/bin/sh\\nhead -1 "$1" | grep -q "^fix: " && printf "\\\\nChange-Id: I1\\\\n" >> "$1"' > .git/hooks/commit-msg
      chmod +x .git/hooks/commit-msg`),
    { header: "Change-Id" },
  ],
  ["with spaces and accents", plain({ name: "mon dépôt (it's $x)" }), { more: { 'à b/"c"\t.js': "text\n" } }],
  [
    "with unusual settings",
    prepared(`for each in ${oddSettings.replaceAll("\n", "")}; do git config --global \${each%=*} \${each#*=}; done`),
  ],
])("a change is handed off, reviewed and accepted in a repository %s", async ([, create, options = {}], { skip }) => {
  const { needs, check = "true", more, isEmpty, header = "tree" } = options;
  if (needs && !has(needs)) skip(`needs ${needs}`);
  const world = createWorld({ extraTools: ["git-lfs", "ssh-keygen"] });
  onTestFinished(async () => {
    await eventually(() => expect(world.processes()).toEqual([]));
    world.remove();
  });
  const person = await create(world);
  const agents = { ada: { command: ["false"] }, bob: { command: ["sh", "-c", reviewer] } };
  person.write({
    ".gitcollabrc.json": JSON.stringify({ agents, checks: { test: `test -e lib/deep.js && ${check}` } }),
  });
  if (isEmpty) {
    await person.gitcollab("init", "--yes");
    await person.commit("Start");
  }
  await person.gitcollab("init", "--yes", "--local");
  const ada = world.at(await person.ok("path", "ada"));

  await ada.commit(`fix: raise the välue\n\n${TRAILER}`, { ...edit(1), ...more }, "--cleanup=whitespace");
  await eventually(async () => expect(await person.ok("log")).toContain("round 1"));
  const first = await ada.gitcollab("wait");
  expect(first).toMatchObject({ code: 3, stdout: expect.stringMatching(/raise the välue.*app\.js:1 {2}Déjà odd/s) });
  ada.write(edit(2));
  expect(await ada.ok("handoff", "-m", "fix: make it even", "--wait")).toContain("APPROVED from bob, round 2");
  await person.ok("accept", "--yes");
  expect(person.read("app.js")).toBe(edit(2)["app.js"]);
  for (const [path, text] of Object.entries(more ?? {})) expect(person.read(path)).toBe(text);
  expect(await person.git("cat-file", "commit", "HEAD")).toContain(header);
  expect(await person.git("notes", "--ref=collab", "show", "HEAD~")).toContain("Déjà odd");
});
