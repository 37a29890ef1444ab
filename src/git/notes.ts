import { readObjects } from "./objects.ts";
import { FAST_IMPORT, importedCommit, importedText } from "./records.ts";
import { gitFields, gitLine, type Place } from "./run.ts";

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

/** The commits whose notes are not the same in two notes trees. */
export async function findDifferingNotes(place: Place, one: string, other: string): Promise<string[]> {
  const paths = await gitFields(place, ["diff-tree", "-r", "-z", "--name-only", "--no-renames", one, other, "--"]);
  return [...new Set(paths.map((path) => path.replaceAll("/", "")))].filter((name) => /^[0-9a-f]{40,64}$/.test(name));
}

/**
 * A new commit on top of `tip` with these notes. `git notes` loses writes that race, so this moves no ref or, with
 * `onto`, only moves that one forward and fails where it cannot.
 */
export function commitNotes(
  place: Place,
  tip: string | undefined,
  message: string,
  notes: Map<string, string>,
  at: Date,
  { merged, onto }: { merged?: string; onto?: string } = {},
): Promise<string> {
  const ref = onto ?? "refs/collab/scratch";
  const input = [
    importedCommit(ref, message, at, tip),
    merged ? `merge ${merged}\n` : "",
    ...[...notes].map(([commit, text]) => {
      const [ours, ...others] = pathsOf(commit);
      return `${others.map((path) => `D ${path}\n`).join("")}M 100644 inline ${ours}\n${importedText(text)}`;
    }),
    `\nget-mark :1\n${onto ? "" : `reset ${ref}\n\n`}done\n`,
  ];
  return gitLine(place, FAST_IMPORT, { input: input.join("") });
}

/** Git reads a note at any depth of fan-out. We write the first; stock git may have moved it to the others. */
function pathsOf(commit: string): string[] {
  const [a, b] = [commit.slice(0, 2), commit.slice(2, 4)];
  return [`${a}/${commit.slice(2)}`, commit, `${a}/${b}/${commit.slice(4)}`];
}
