import { readObjects } from "./objects.ts";
import { committerLine, FAST_IMPORT } from "./records.ts";
import { gitLine, type Place } from "./run.ts";

/** Copies commits, oldest first, into a chain on `onto`. Tree, author and message stay as they are, byte for byte. */
export async function replayCommits(place: Place, commits: string[], onto: string, at: Date): Promise<string> {
  const scratch = "refs/collab/scratch";
  const copies = (await readObjects(place, commits, "commit")).map((bytes, index) => {
    const text = bytes?.toString("latin1") ?? "";
    const end = text.indexOf("\n\n");
    const [headers, message] = [text.slice(0, end), text.slice(end + 2)];
    const header = (name: string) => new RegExp(`^${name} .*\n`, "m").exec(`${headers}\n`)?.[0] ?? "";
    return [
      `commit ${scratch}\nmark :1\n${header("author")}`,
      // Git's walks are quick only while a commit is no older than its parent.
      committerLine(at),
      `${header("encoding")}data ${message.length}\n${message}\n`,
      index === 0 ? `from ${onto}\n` : "",
      `M 040000 ${header("tree").slice(5).trim()} ""\n\n`,
    ].join("");
  });
  if (copies.length === 0) return onto;
  const input = Buffer.from(`${copies.join("")}get-mark :1\nreset ${scratch}\n\ndone\n`, "latin1");
  return gitLine(place, [...FAST_IMPORT, "--date-format=raw-permissive"], { input });
}
