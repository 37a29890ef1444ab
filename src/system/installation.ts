import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export { version } from "../../package.json";

/** bin/gitcollab.js: the build points `import.meta.url` there. */
export const launcherPath: string = fileURLToPath(import.meta.url);

/** A file that ships in the package, such as `hooks/post-commit`. */
export function shippedPath(...parts: string[]): string {
  return join(dirname(launcherPath), "..", ...parts);
}
