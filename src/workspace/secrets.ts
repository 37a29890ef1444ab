import { statSync } from "node:fs";
import { basename, join } from "node:path";
import { parseEnv } from "node:util";
import type { Project } from "../git/repo.ts";
import { redactorFor, secretsInEnvironment, secretsInFile } from "../model/redact.ts";
import { listFolder, stampOf } from "../system/folders.ts";
import { includedListPath, lastIncluded, readSavedText } from "./include-list.ts";

const envLike = /^\.env(rc)?([.-].*)?$|\.env$|^\.dev\.vars|^\.secrets?$|^\.npmrc$/i;
const sample = /\.(example|sample|template|dist|defaults)$/i;
const MAX_BYTES = 1 << 20;

/** Removes secrets from text that is about to be stored. */
export function createRedactor({ repo }: Project): (text: string) => string {
  let known: { stamp?: string; redact: (text: string) => string } | undefined;
  return (text) => {
    // A checkout that is prepared after this redactor was made can bring in more files.
    const stamp = stampOf(includedListPath(repo));
    if (!known || known.stamp !== stamp) {
      const files = new Set([...listFolder(repo.home), ...lastIncluded(repo)]);
      const fromFiles = [...files].filter(holdsVariables).flatMap((file) => secretsOf(join(repo.home, file)));
      known = { stamp, redact: redactorFor([...secretsInEnvironment(repo.env), ...fromFiles]) };
    }
    return known.redact(text);
  };
}

function holdsVariables(file: string): boolean {
  return envLike.test(basename(file)) && !sample.test(file);
}

function secretsOf(path: string): string[] {
  try {
    const stat = statSync(path);
    if (!stat.isFile() || stat.size > MAX_BYTES) return [];
    const variables = parseEnv(readSavedText(path) ?? "") as Record<string, string>;
    return basename(path) === ".npmrc" ? secretsInEnvironment(variables) : secretsInFile(variables);
  } catch {
    // An agent's sandbox may deny this file; then nothing that runs here has read it either.
    return [];
  }
}
