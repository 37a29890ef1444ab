async function main(args: string[]): Promise<number> {
  if (args[0] === "hook") return (await import("./cli/git-hooks.ts")).runGitHook(args[1]);
  return (await import("./cli/run.ts")).runCli(args);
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
