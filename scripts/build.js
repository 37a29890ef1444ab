import { createHash } from "node:crypto";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { bundles, libraryBundles, root } from "./bundles.js";

rmSync(`${root}dist/cache`, { recursive: true, force: true });
mkdirSync(`${root}dist`, { recursive: true });
await Promise.all([
  ...["main", "hooks", "agent-hooks", "parsers"].map(buildProgram),
  build(bundles.server),
  build(bundles.page),
]);
await Promise.all(libraryBundles().map((options) => build(options)));

/** bin/gitcollab.js reads it as Latin-1, takes the build's id from its first line, and calls it as a function. */
async function buildProgram(name) {
  const { outputFiles } = await build({ ...bundles[name], write: false });
  const code = outputFiles[0].text.replace(/[\u0080-\uffff]/g, escapeUnit);
  const id = createHash("sha256").update(code).digest("hex").slice(0, 16);
  const url = code.includes("launcherUrl") ? `launcherUrl=require("node:url").pathToFileURL(__filename).href,` : "";
  const prelude = `"use strict";const ${url}exports={},module={exports};`;
  writeFileSync(
    `${root}dist/${name}.tmp`,
    `//${id}\n(function(require,__filename,load){${prelude}${code}\nreturn module.exports})`,
  );
  renameSync(`${root}dist/${name}.tmp`, `${root}dist/${name}.cjs`);
}

function escapeUnit(unit) {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
