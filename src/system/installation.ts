import { dirname, join } from "node:path";

export { version } from "../../package.json";

/** bin/gitcollab.js: the build points `import.meta.filename` there. */
export const launcherPath: string = import.meta.filename;

/** A file that ships in the package, such as `hooks/post-commit`. */
export function shippedPath(...parts: string[]): string {
  return join(dirname(launcherPath), "..", ...parts);
}
