import { readObjects } from "./objects.ts";
import { recordAuthor } from "./records.ts";
import { gitLine, type Place } from "./run.ts";

/** The note on each commit, in the notes tree of `tip`. */
export async function readNotes(place: Place, tip: string, commits: string[]): Promise<string[]> {
  const names = commits.flatMap((commit) => pathsOf(commit).map((path) => `${tip}:${path}`));
  const blobs = await readObjects(place, names, "blob");
  return commits.map((_, index) =>
    blobs
      .slice(3 * index, 3 * index + 3)
      .map((blob) => blob?.toString() ?? "")
      .join(""),
  );
}

/** A new commit on top of `tip` with these notes. It moves no ref: `git notes` loses writes that race. */
export function commitNotes(
  place: Place,
  tip: string | undefined,
  message: string,
  notes: Map<string, string>,
  at: Date,
): Promise<string> {
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const scratch = "refs/collab/scratch";
  const input = [
    `commit ${scratch}\nmark :1\n`,
    `committer ${recordAuthor.name} <${recordAuthor.email}> ${Math.floor(at.getTime() / 1000)} +0000\n${data(message)}`,
    tip ? `from ${tip}\n` : "",
    ...[...notes].map(([commit, text]) => {
      const [ours, ...others] = pathsOf(commit);
      return `${others.map((path) => `D ${path}\n`).join("")}M 100644 inline ${ours}\n${data(text)}`;
    }),
    `\nget-mark :1\nreset ${scratch}\n\ndone\n`,
  ];
  return gitLine(place, ["fast-import", "--quiet", "--done"], { input: input.join("") });
}

/** Git reads a note at any depth of fan-out. We write the first; stock git may have moved it to the others. */
function pathsOf(commit: string): string[] {
  const [a, b] = [commit.slice(0, 2), commit.slice(2, 4)];
  return [`${a}/${commit.slice(2)}`, commit, `${a}/${b}/${commit.slice(4)}`];
}
