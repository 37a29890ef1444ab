import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Env } from "../system/env.ts";
import { removeTree } from "../system/folders.ts";

/** A turn's private files, outside the checkout. The folder is made when it is first needed. */
export interface Scratch {
  file(name: string, content: string): string;
  folder(name: string): string;
  remove(): void;
}

export function createScratch(env: Env): Scratch {
  let root: string | undefined;
  const place = (name: string) => {
    root ??= realpathSync(mkdtempSync(join(env.TMPDIR || tmpdir(), "gitcollab-")));
    return join(root, name);
  };
  return {
    file(name, content) {
      writeFileSync(place(name), content);
      return place(name);
    },
    folder(name) {
      mkdirSync(place(name), { recursive: true });
      return place(name);
    },
    remove() {
      if (root) removeTree(root);
    },
  };
}
