import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { freshWorld } from "../../support/fresh-world.js";
import { projectRoot } from "../../support/world.js";
import { startScriptedModel } from "./scripted-model.js";

const installed = join(projectRoot, "test/real-agents/clis/node_modules");
const key = "dummy-key-for-the-scripted-model";

// For each CLI: the variables, and the files in HOME, that point it at the scripted model and keep it quiet.
const wiring = {
  claude: (url) => ({
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: key, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
  }),
  codex: (url) => ({
    env: { SCRIPTED_MODEL_KEY: key },
    files: {
      ".codex/config.toml": `model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
[analytics]
enabled = false
[model_providers.scripted]
name = "scripted"
base_url = "${url}/v1"
env_key = "SCRIPTED_MODEL_KEY"
wire_api = "responses"
`,
    },
  }),
  gemini: (url) => ({
    env: { GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: key, GEMINI_MODEL: "gemini-2.5-pro" },
    files: {
      ".gemini/settings.json": JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        general: { enableAutoUpdate: false },
      }),
    },
  }),
  opencode: (url) => ({
    env: { OPENCODE_DISABLE_MODELS_FETCH: "1", OPENCODE_DISABLE_DEFAULT_PLUGINS: "1" },
    files: {
      ".config/opencode/opencode.json": JSON.stringify({
        model: "scripted/opencode-model",
        provider: {
          scripted: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: key },
            models: { "opencode-model": {}, "opencode-other": {} },
          },
        },
      }),
    },
  }),
  kimi: (url) => ({
    env: {
      KIMI_MODEL_NAME: "kimi-model",
      KIMI_MODEL_PROVIDER_TYPE: "openai",
      KIMI_MODEL_BASE_URL: `${url}/v1`,
      KIMI_MODEL_API_KEY: key,
      KIMI_DISABLE_TELEMETRY: "1",
      KIMI_CODE_NO_AUTO_UPDATE: "1",
    },
  }),
};

/** A fresh world with real agent CLIs on its PATH, all talking to `world.model`. It ends with the running test. */
export async function agentWorld({ clis = ["claude", "codex"], sandboxTools = true, extraTools = [], env = {} } = {}) {
  if (!existsSync(installed)) throw new Error("The agent CLIs are not installed: run `npm run test:agents`.");
  const model = await startScriptedModel();
  onTestFinished(model.stop);
  const wired = clis.map((cli) => wiring[cli](model.url));
  const world = freshWorld({
    extraTools: [...(sandboxTools ? ["bwrap", "socat"] : []), ...extraTools],
    env: Object.assign({ SHELL: "/bin/bash" }, ...wired.map((cli) => cli.env), env),
  });
  for (const { files = {} } of wired) world.at(world.home).write(files);
  for (const cli of clis) {
    const program = join(installed, ".bin", cli);
    // Kimi needs a later Node than gitcollab does.
    if (cli === "kimi")
      world.at(world.bin).write({ kimi: `#!/bin/sh\nexec "${installed}/.bin/node" "${program}" "$@"\n` });
    else symlinkSync(program, join(world.bin, cli));
  }
  return { ...world, model };
}
