import { createHash } from "node:crypto";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { bundles, root } from "./bundles.js";

const [{ outputFiles }] = await Promise.all([
  build({ ...bundles.main, write: false }),
  build(bundles.server),
  build(bundles.page),
]);

// bin/gitcollab.js reads the bundle as Latin-1, takes the build's id from its first line, and calls it as a function.
const code = outputFiles[0].text.replace(/[\u0080-\uffff]/g, escapeUnit);
const id = createHash("sha256").update(code).digest("hex").slice(0, 16);
const prelude = `"use strict";const launcherUrl=require("node:url").pathToFileURL(__filename).href,module={};`;

rmSync(`${root}dist/cache`, { recursive: true, force: true });
mkdirSync(`${root}dist`, { recursive: true });
writeFileSync(`${root}dist/main.tmp`, `//${id}\n(function(require,__filename){${prelude}${code}\n})`);
renameSync(`${root}dist/main.tmp`, `${root}dist/main.cjs`);

function escapeUnit(unit) {
  return `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
}
