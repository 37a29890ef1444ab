import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { eventually, isAlive } from "../../support/team.js";
import { createRepository } from "../../support/world.js";
import { agentWorld } from "./agent-world.js";
import { startRelay } from "./relay.js";

const prompts = { claude: /accept edits on/, codex: /Ask Codex|for shortcuts/ };
// gitcollab withholds these variables from an agent, and the CLIs would otherwise ask whether to trust the folder.
const trusting = { gemini: ["env", "GEMINI_CLI_TRUST_WORKSPACE=true"], kimi: ["env", "KIMI_CODE_TRUST_WORKSPACE=1"] };

/** A project that `init` has set up for real CLIs, whose person has used each before and has its sandbox on. */
export async function liveWorld({ clis = ["claude", "codex"], codexModel, isSetUp = true, sandbox = true } = {}) {
  const world = await agentWorld({ clis, extraTools: ["tmux"] });
  const relay = await startRelay(world.model.url);
  world.env.ANTHROPIC_BASE_URL &&= relay.url;
  const agents = Object.fromEntries(
    clis.map((cli) => [cli, { cli, launcher: trusting[cli], model: cli === "codex" ? codexModel : undefined }]),
  );
  const person = await createRepository(world, {
    files: { "app.js": "export const value = 0;\n", ".gitcollabrc.json": JSON.stringify({ agents }) },
  });
  if (isSetUp) await person.ok("init", "--yes", "--local");
  const worktree = (name) => world.at(`${person.path}.collab/${name}`);
  settleIn(world, person.path, sandbox, relay.url);

  const tmux = async (...args) =>
    (await person.run("tmux", ["-S", join(world.root, "tmux"), "-f", "/dev/null", ...args])).stdout;
  const started = [];
  onTestFinished(async () => {
    const live = join(person.path, ".git/collab/live");
    const holders = (existsSync(live) ? readdirSync(live) : []).flatMap((name) => pidIn(join(live, name)));
    await tmux("kill-server");
    for (const pid of holders.filter(isAlive)) process.kill(pid);
    await eventually(() => [...started, ...holders].some(isAlive) && Promise.reject(new Error("a session is running")));
  });

  /** Runs a command in a terminal of its own. */
  async function terminal(argv, cwd = person.path) {
    const name = `terminal-${started.length}`;
    const pid = await tmux(
      "new-session",
      "-dP",
      "-F",
      "#{pane_pid}",
      "-s",
      name,
      "-x",
      "160",
      "-y",
      "60",
      "-c",
      cwd,
      ...argv,
    );
    started.push(Number(pid));
    await tmux("set-option", "-t", name, "remain-on-exit", "on");
    const screen = () => tmux("capture-pane", "-pJ", "-S", "-500", "-t", name);
    const until = (check) =>
      vi.waitFor(check, { timeout: 90_000, interval: 100 }).catch(async (error) => {
        throw new Error(`${error.message}\n--- the terminal ---\n${(await screen()).trimEnd()}`);
      });
    const shows = (pattern) =>
      until(async () => (await screen()).match(pattern) ?? Promise.reject(new Error(`no ${pattern}`)));
    const session = {
      pid: Number(pid),
      screen,
      until,
      shows,
      press: (key) => tmux("send-keys", "-t", name, key),
      async type(text) {
        await tmux("set-buffer", "--", text);
        await tmux("paste-buffer", "-p", "-t", name);
        await shows(text);
        await tmux("send-keys", "-t", name, "Enter");
      },
      /** Claude Code shows its prompt before its MCP servers have connected. */
      async ready(cli) {
        await shows(prompts[cli]);
        if (cli !== "claude") return;
        await session.type("/mcp");
        await shows(/gitcollab.* \d+ tools/);
        await session.press("Escape");
        await shows(prompts[cli]);
      },
    };
    return session;
  }
  async function open(cli) {
    const session = await terminal(["gitcollab", "open", cli]);
    await session.ready(cli);
    return session;
  }
  /** The last request of a turn that has this text, with all the context that the CLI added. */
  const requestWith = (text) =>
    relay.bodies.findLast((body) => body.includes(text) && /"Bash"|exec_command/.test(body));
  const events = async (type) => (await person.json("log")).filter((event) => event.type === type);
  return { ...world, person, worktree, terminal, open, events, requestWith };
}

function settleIn(world, project, sandbox, relay) {
  const key = world.env.ANTHROPIC_API_KEY ?? "";
  world.at(world.home).write({
    ".claude.json": JSON.stringify({
      hasCompletedOnboarding: true,
      hasSeenAutoDefaultNudge: true,
      customApiKeyResponses: { approved: [key.slice(-20)], rejected: [] },
      projects: { [project]: { hasTrustDialogAccepted: true } },
    }),
    ".claude/settings.json": JSON.stringify({
      permissions: { defaultMode: "acceptEdits", allow: sandbox ? ["Bash"] : [] },
      sandbox: { enabled: sandbox, failIfUnavailable: true, allowUnsandboxedCommands: false },
    }),
  });
  const codex = join(world.home, ".codex/config.toml");
  // A real project is not under /tmp, where Codex's sandbox could write to its git dir.
  const settings = `[projects."${project}"]\ntrust_level = "trusted"\n[sandbox_workspace_write]\nexclude_slash_tmp = true\n`;
  if (!existsSync(codex)) return;
  writeFileSync(codex, readFileSync(codex, "utf8").replace(world.model.url, relay) + settings);
}

function pidIn(heartbeat) {
  try {
    return JSON.parse(readFileSync(heartbeat, "utf8")).pid;
  } catch {
    return [];
  }
}
