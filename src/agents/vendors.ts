import type { CliName } from "../model/config.ts";

interface Vendor {
  npmPackage: string;
  /** The release in test/real-agents/clis. */
  tested: string;
  login: string;
  /** Arguments with which it exits 0 when it is logged in. */
  loginStatus?: string[];
  /** A command that exits 0 where its sandbox works on Linux. */
  sandboxTrial?: string[];
  /** Variables that hold a key which is paid by use. */
  apiKeys: string[];
}

export const vendors: Record<CliName, Vendor> = {
  claude: {
    npmPackage: "@anthropic-ai/claude-code",
    tested: "2.1.358",
    login: "claude auth login",
    loginStatus: ["auth", "status"],
    sandboxTrial: ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "true"],
    apiKeys: ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"],
  },
  codex: {
    npmPackage: "@openai/codex",
    tested: "0.177.4",
    login: "codex login",
    loginStatus: ["login", "status"],
    sandboxTrial: ["codex", "sandbox", "--", "true"],
    apiKeys: ["CODEX_API_KEY"],
  },
  gemini: {
    npmPackage: "@google/gemini-cli",
    tested: "0.72.0",
    login: "gemini",
    apiKeys: ["GEMINI_API_KEY", "GOOGLE_API_KEY"],
  },
  opencode: {
    npmPackage: "opencode-ai",
    tested: "1.19.5",
    login: "opencode auth login",
    apiKeys: ["ANTHROPIC_API_KEY", "OPENAI_API_KEY"],
  },
  kimi: {
    npmPackage: "@moonshot-ai/kimi-code",
    tested: "2.11.1",
    login: "kimi login",
    apiKeys: ["KIMI_MODEL_API_KEY"],
  },
};
