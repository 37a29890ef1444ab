import { cpSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { freshWorld } from "../support/fresh-world.js";
import { projectRoot } from "../support/world.js";
import { configured } from "./support.js";

test("the tarball installs with no registry, and works without the checkout", async () => {
  const world = freshWorld({ env: { npm_config_offline: "true", npm_config_update_notifier: "false" } });
  // Packing builds, so it happens in a copy: other tests are running the real dist/.
  const source = world.at("source");
  for (const name of ["package.json", "tsconfig.json", "LICENSE", "bin", "hooks", "schema", "scripts", "src"]) {
    cpSync(join(projectRoot, name), join(source.path, name), { recursive: true });
  }
  symlinkSync(join(projectRoot, "node_modules"), join(source.path, "node_modules"));
  const packed = await source.run("npm", ["pack", "--json", "--pack-destination", world.root]);
  rmSync(source.path, { recursive: true });
  const tarball = join(world.root, JSON.parse(packed.stdout)[0].filename);
  rmSync(join(world.bin, "gitcollab"));
  expect((await world.at(".").run("npm", ["install", "-g", "--prefix", world.root, tarball])).code).toBe(0);

  const installed = world.at("lib/node_modules/gitcollab");
  expect(readdirSync(installed.path).sort()).toEqual(["LICENSE", "bin", "dist", "hooks", "package.json", "schema"]);
  expect(installed.read("dist/LICENCES.txt")).toMatch(/^yargs \d.*\(MIT\)\n\nMIT License/m);
  const { person } = await configured({ world });
  await person.ok("init", "--yes");
  expect(person.read(".git/collab/hook.sh")).toContain(installed.path);
  expect(await person.ok("doctor")).toContain("the hooks fire in ann's worktree");
});
