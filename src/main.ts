async function main(args: string[]): Promise<number> {
  const [first, second] = args;
  if (first === "hook" && second?.startsWith("agent-"))
    return (await import("./cli/agent-hooks.ts")).runAgentHook(second, args[2] === "--plugin");
  if (first === "hook") return (await import("./cli/git-hooks.ts")).runGitHook(second);
  return (await import("./cli/run.ts")).runCli(args, {
    mcp: async (session) => (await import("./mcp/server.ts")).serveMcp(session),
    ui: async (...call) => (await import("./web/serve.ts")).servePage(...call),
  });
}

main(process.argv.slice(2)).then(
  (code) => {
    process.exitCode = code;
  },
  (bug: unknown) => {
    console.error(`gitcollab: this is a bug, please report it\n${bug instanceof Error ? bug.stack : bug}`);
    process.exit(1);
  },
);
