import { git, type Place } from "./run.ts";

/** The bytes of each named object (such as `<commit>:<path>`), or nothing where it is not of that type. */
export async function readObjects(
  place: Place,
  names: string[],
  type: "blob" | "commit",
): Promise<(Buffer | undefined)[]> {
  if (names.length === 0) return [];
  // A name with a line break cannot be asked for; this one matches nothing.
  const input = names.map((name) => `${/[\n\r\0]/.test(name) ? "?" : name}\n`).join("");
  const output = Buffer.from(await git(place, ["cat-file", "--batch"], { input, encoding: "latin1" }), "latin1");
  let at = 0;
  return names.map(() => {
    const end = output.indexOf(10, at);
    const [, found, size] = /^[0-9a-f]+ (\w+) (\d+)$/.exec(output.toString("latin1", at, end)) ?? [];
    at = size === undefined ? end + 1 : end + Number(size) + 2;
    return found === type ? output.subarray(end + 1, at - 1) : undefined;
  });
}
