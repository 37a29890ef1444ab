// npm runs this after `npm ci`, before `npm pack`, and in its own clone when it installs from a git URL.
// `npm install -g <git URL>` passes -g on to the install in that clone, which has two effects to undo.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = realpathSync(fileURLToPath(new URL("..", import.meta.url)));

if (!existsSync(join(root, "node_modules/esbuild"))) installBuildTools();
if (basename(root).startsWith("git-clone")) unlinkClone();
await import("./build.js");
await import("./licences.js");

/** A global install brings no devDependencies. */
function installBuildTools() {
  const local = ["--prefix", root, "--global=false", "--location=project"];
  const flags = [...local, "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath, "ci", ...flags], {
    cwd: root,
    stdio: ["ignore", 2, 2],
  });
  if (status !== 0) process.exit(status ?? 1);
}

/** It also links the global package to the clone. npm would unpack through that link, and then delete the clone. */
function unlinkClone() {
  const prefix = process.env.npm_config_global_prefix ?? "";
  const installed = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules/gitcollab");
  if (!existsSync(installed) || realpathSync(installed) !== root) return;
  unlinkSync(installed);
  mkdirSync(installed);
}
