import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readAhead } from "../../src/git/history.ts";
import { readLooseAhead } from "../../src/git/loose-commits.ts";
import { openRepo } from "../../src/git/repo.ts";
import { freshWorld } from "../support/fresh-world.js";
import { createRepository } from "../support/world.js";

async function setUp(flags) {
  const person = await createRepository(freshWorld(), { flags });
  const [start, tree] = (await person.git("rev-parse", "HEAD", "HEAD^{tree}")).split("\n");
  /** `headers` and `message` have one character a byte. */
  const add = async (parents, { headers = "", message = "Work\n" } = {}) => {
    const people = "author A <a@example.com> 1700000000 +0100\ncommitter C <c@example.com> 1700000009 -0800\n";
    const text = `tree ${tree}\n${parents.map((id) => `parent ${id}\n`).join("")}${people}${headers}\n${message}`;
    const args = ["hash-object", "-w", "-t", "commit", "--literally", "--stdin"];
    return (await person.run("git", args, { input: Buffer.from(text, "latin1") })).stdout.trim();
  };
  return { person, repo: await openRepo(person.path, person.env), start, add };
}

const pieces = ["Work", "\n", "\r\n", " ", "caf\xc3\xa9", "caf\xe9", "\nencoding x\n", "Collab-Status: read-only"];
const content = fc.record({
  headers: fc.constantFrom("", "gpgsig -----BEGIN-----\n \n encoding x\n -----END-----\n"),
  message: fc.array(fc.constantFrom(...pieces)).map((parts) => parts.join("")),
});

test.each(["sha1", "sha256"])("a line of loose %s commits is read as git reads it", async (format) => {
  const { repo, start, add } = await setUp([`--object-format=${format}`]);
  const holds = async (first, later, isMerge) => {
    const target = await add(isMerge ? [start, await add([])] : [start], first);
    let tip = target;
    for (const each of later) tip = await add([tip], each);
    const { commits, fork } = await readAhead(repo, tip, target);
    const plain = ({ isBoundary, ...commit }) => commit;
    expect(readLooseAhead(repo, tip, target)).toEqual({ commits: commits.map(plain), fork: plain(fork) });
  };
  const later = fc.array(content, { minLength: 1, maxLength: 3 });
  await fc.assert(fc.asyncProperty(content, later, fc.boolean(), holds), { seed: 1, numRuns: 30 });
});

test("anything else is left to git", async () => {
  const { person, repo, start, add } = await setUp();
  const [next, aside] = [await add([start]), await add([start], { message: "Aside\n" })];
  const damaged = await add([next]);
  const file = join(repo.commonDir, "objects", damaged.slice(0, 2), damaged.slice(2));
  chmodSync(file, 0o644);
  writeFileSync(file, "");
  const lines = {
    "nothing ahead": [start, start],
    "a base that has moved on": [next, aside],
    "a merge": [await add([next, aside]), start],
    "another encoding": [await add([start], { headers: "encoding ISO-8859-1\n", message: "caf\xe9\n" }), start],
    "a NUL": [await add([start], { message: "Work\0\n\nCollab-Status: read-only\n" }), start],
    "a damaged file": [damaged, start],
  };
  for (const [name, [tip, target]] of Object.entries(lines))
    expect(readLooseAhead(repo, tip, target), name).toBeUndefined();

  expect(readLooseAhead(repo, next, start).commits).toHaveLength(1);
  await person.git("repack", "-dq");
  expect(readLooseAhead(repo, next, start)).toBeUndefined();
});
