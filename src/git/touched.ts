import { git, type Place } from "./run.ts";

/** The commits that differ from their bases under `path`. Those that this clone lacks are left out. */
export async function findTouching(
  place: Place,
  spans: { base: string; commit: string }[],
  path: string,
): Promise<Set<string>> {
  const named = spans.flatMap(({ base, commit }) => [base, commit]);
  const listing = await git(place, ["cat-file", "--batch-check=%(objectname)"], {
    input: named.map((id) => `${id}\n`).join(""),
  });
  const present = new Set(listing.split("\n"));
  const input = spans
    .filter(({ base, commit }) => present.has(base) && present.has(commit))
    .map(({ base, commit }) => `${commit} ${base}\n`);
  const output = await git(place, ["--literal-pathspecs", "diff-tree", "--stdin", "-r", "-s", "--", path], {
    input: input.join(""),
  });
  return new Set(output.split("\n"));
}
