import { createHash } from "node:crypto";
import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));

const { outputFiles } = await build({
  absWorkingDir: root,
  entryPoints: ["src/main.ts"],
  bundle: true,
  write: false,
  platform: "node",
  target: "node20.19",
  format: "cjs",
  minifyWhitespace: true,
  minifySyntax: true,
  legalComments: "none",
  supported: { "dynamic-import": false },
  // cosmiconfig loads it only for config written in TypeScript, which gitcollab does not search for.
  external: ["typescript"],
  // yargs spends 20 ms loading Unicode tables to measure help text, and ours is ASCII.
  alias: { "string-width": "./scripts/ascii-width.js" },
  define: { "import.meta.url": "launcherUrl" },
  logLevel: "warning",
});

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
