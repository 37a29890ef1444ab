import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { removeBlock, writeBlock } from "../../src/workspace/marked-block.ts";
import { freshWorld } from "../support/fresh-world.js";
import { configured, has, setUp } from "./support.js";

const protocol = "gitcollab handoff -m";
const rules = ".claude/rules/gitcollab.md";

test("the contract is in the worktree at once, unseen by git, and no obstacle to a merge or a rebase", async () => {
  const { person, ann } = await setUp({ files: { "AGENTS.md": "Use tabs.\n", "CLAUDE.md": "Be brief.\n" } });
  expect(ann.read(rules)).toContain(protocol);
  expect(ann.read("AGENTS.override.md")).toMatch(/gitcollab handoff -m[\s\S]*Use tabs/);
  await ann.commit("Work", { "a.txt": "a" });
  expect(await ann.git("show", "--format=", "--name-only")).toBe("a.txt");

  await person.commit("Commit the block");
  await ann.git("rebase", "-q", "main");
  await person.commit("Say more", { "AGENTS.md": `${person.read("AGENTS.md")}\nUse short names.\n` });
  await ann.git("merge", "-q", "--no-edit", "main");
  await person.ok("init");
  expect(await ann.git("status", "--short")).toBe("");
  expect(ann.read("AGENTS.override.md")).toContain("Use short names.");
  expect(ann.read("AGENTS.override.md").split(protocol)).toHaveLength(2);
});

test("a file that the project tracks or un-ignores is left alone, and doctor names what is not reached", async () => {
  const config = { agents: { ann: { cli: "claude" }, bob: { cli: "codex" } } };
  const files = { ".gitignore": "!.claude/**\n", "AGENTS.override.md": "Ours.\n" };
  const { person, ann } = await setUp({ config, files });
  expect(await ann.git("status", "--short")).toBe("");
  expect(ann.read("CLAUDE.local.md")).toContain(protocol);
  expect((await person.gitcollab("doctor")).stdout.match(/no file that \w+ reads/g)).toEqual([
    "no file that bob reads",
  ]);
});

test("an AGENTS.md that links to CLAUDE.md stays a link, and a link out of the worktree is not followed", async () => {
  const { world, person, agent } = await configured({ files: { "CLAUDE.md": "Be brief.\n" } });
  world.at("outside").write({ keep: "" });
  symlinkSync("CLAUDE.md", join(person.path, "AGENTS.md"));
  symlinkSync(join(world.root, "outside"), join(person.path, ".claude"));
  await person.commit("Link");
  await person.ok("init", "--yes");
  expect(await person.git("status", "--short")).toBe(" M CLAUDE.md");
  expect(agent("ann").read("AGENTS.override.md")).toContain("Be brief.");
  expect(has(world.at("outside"), "rules")).toBe(false);
});

test("adding, updating and removing a block gives back the file, byte for byte", () => {
  const path = join(freshWorld().root, "file");
  const marks = { start: "<!-- a -->", end: "<!-- z -->" };
  const piece = fc.constantFrom("\n", "\r\n", "text", "\xe9", "\xef\xbb\xbf", " ", "$&");
  const property = fc.property(fc.array(piece, { minLength: 1 }), (pieces) => {
    writeFileSync(path, pieces.join(""), "latin1");
    expect([writeBlock(path, marks, "é\nold"), writeBlock(path, marks, "new"), writeBlock(path, marks, "new")]).toEqual(
      [true, true, false],
    );
    removeBlock(path, marks);
    expect(readFileSync(path, "latin1")).toBe(pieces.join(""));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
