import { join } from "node:path";
import type { Agent } from "../../model/config.ts";
import { isWithin } from "../../system/files.ts";
import { type Adapter, isUnconfined, option } from "../adapter.ts";
import { pathFor } from "../launcher.ts";
import { withProjectGuidance } from "../project-guidance.ts";
import type { Turn } from "../turn.ts";
import { configFlags, type Toml } from "./codex-config.ts";
import { codexReader } from "./codex-events.ts";

const featuresOff = ["hooks", "unbounded_connection_retries", "apps", "plugins", "multi_agent"];

export const codex: Adapter = (turn, report, scratch) => {
  const { agent, access, schema } = turn;
  const temp = pathFor(agent, scratch.folder("tmp"));
  const unconfined = isUnconfined(turn);
  const settings: Record<string, Toml> = {
    approval_policy: "never",
    // Trust in the repository reaches its worktrees, and would start the MCP servers of the code that is checked out.
    projects: { [pathFor(agent, turn.cwd)]: { trust_level: "untrusted" } },
    "analytics.enabled": false,
    "agents.enabled": false,
    "shell_environment_policy.set.TMPDIR": temp,
    ...(unconfined ? {} : { default_permissions: "gitcollab", "permissions.gitcollab": permissions(turn, temp) }),
    ...(access === "read" && { project_doc_max_bytes: 0, "skills.include_instructions": false }),
    ...(agent.sandbox === "workspace" && { web_search: "disabled" }),
    ...Object.fromEntries(featuresOff.map((feature) => [`features.${feature}`, false])),
  };
  return {
    argv: [
      ...["codex", "exec", "--json", "--ephemeral", "--ignore-rules", "--skip-git-repo-check"],
      ...option("--sandbox", unconfined ? "danger-full-access" : undefined),
      ...configFlags(settings),
      // Unlike `-c`, this flag fails in a release without the feature, where the network would be open.
      ...option("--enable", isolatesNetwork(agent) ? "network_proxy" : undefined),
      ...option("--model", agent.model),
      ...option("--output-schema", schema && pathFor(agent, scratch.file("schema.json", JSON.stringify(schema)))),
      ...agent.args,
      "-",
    ],
    input: withProjectGuidance(turn),
    onEvent: codexReader(turn, report),
  };
};

/** Codex's `read-only` has no temporary folder for tests, and its `workspace-write` opens a repository under /tmp. */
function permissions({ agent, access, cwd, commonDir }: Turn, temp: string): Toml {
  const holdsRepository = ["/tmp", "/private/tmp"].some((tmp) => isWithin(tmp, cwd) || isWithin(tmp, commonDir));
  const guarded = access === "write" ? [commonDir, join(cwd, ".git")] : [commonDir];
  return {
    filesystem: {
      ":root": "read",
      [temp]: "write",
      ...(holdsRepository ? {} : { "/tmp": "write" }),
      [pathFor(agent, cwd)]: access,
      ...Object.fromEntries(guarded.map((path) => [pathFor(agent, path), "read"])),
    },
    network: isolatesNetwork(agent)
      ? { enabled: true, allow_local_binding: true, domains: {} }
      : { enabled: agent.sandbox !== "workspace" },
  };
}

/**
 * With its network off, Codex on Linux forbids sockets, which fails `execSync` and any test that listens. Behind its
 * proxy, with no domain allowed, a command gets a network of its own instead.
 */
function isolatesNetwork({ sandbox, launcher }: Agent): boolean {
  return sandbox === "workspace" && (process.platform === "linux" || launcher.length > 0);
}
