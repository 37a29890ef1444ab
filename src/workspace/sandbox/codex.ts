import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { isWithin } from "../../system/files.ts";
import { listFolder, realPathOf, stampOf } from "../../system/folders.ts";
import type { Rule } from "./policy.ts";
import type { SandboxTool } from "./tools.ts";

export const codexSandbox: SandboxTool = {
  name: "codex sandbox",
  command: "codex",
  platforms: ["linux"],
  fix: "install the package bubblewrap or a newer Codex; both need user namespaces, which a container can deny",
  wrap(program, { rules, cwd, home }, argv, env) {
    // Out of the command's reach and empty, so that no config, login or trusted project of the user's applies.
    const codexHome = join(dirname(home), "codex");
    mkdirSync(codexHome, { recursive: true });
    // Codex starts itself again inside the sandbox, from a package beside the one on PATH.
    const packages = /^.*\/@openai(?=\/)/.exec(realPathOf(program))?.[0] ?? realPathOf(program);
    const entries = new Map([":minimal", packages, codexHome].map((path) => [path, "read"]));
    const hidden = rules.filter(({ access }) => access === "none").map(({ path }) => path);
    for (const { path, access } of [{ path: "/", access: "read" } satisfies Rule, ...rules]) {
      if (access !== "none") for (const part of around(path, hidden)) entries.set(part, access);
    }
    const table = [...entries].map(([path, access]) => `${JSON.stringify(path)}="${access}"`).join(",");
    const settings = [
      `permissions.gitcollab.filesystem={${table}}`,
      "permissions.gitcollab.network.enabled=true",
      "shell_environment_policy.ignore_default_excludes=true",
    ].flatMap((setting) => ["-c", setting]);
    return {
      argv: [program, "sandbox", ...settings, "--permission-profile", "gitcollab", "--cd", cwd, "--", ...argv],
      env: { ...env, CODEX_HOME: codexHome },
    };
  },
};

/** Codex cannot open a path beneath one that it denies, so it is given all that lies around the hidden folders. */
function around(path: string, hidden: string[]): string[] {
  if (hidden.includes(path) || ["/dev", "/proc"].includes(path)) return [];
  if (!hidden.some((folder) => isWithin(path, folder))) return [path];
  const inside = listFolder(path).map((name) => join(path, name));
  return inside.filter((child) => stampOf(child) === "folder").flatMap((child) => around(child, hidden));
}
