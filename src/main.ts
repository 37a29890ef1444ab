import type { ExitCode } from "./system/errors.ts";

async function main(args: string[]): Promise<ExitCode> {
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
