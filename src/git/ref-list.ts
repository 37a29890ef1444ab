import { git, type Place } from "./run.ts";

/** The refs in a folder such as `refs/heads/`, by the rest of their names. */
export async function readRefsUnder(place: Place, folder: string, containing?: string): Promise<Map<string, string>> {
  const filter = containing ? [`--contains=${containing}`] : [];
  const output = await git(place, ["for-each-ref", "--format=%(objectname) %(refname)", ...filter, "--", folder]);
  const rows = output.split("\n").slice(0, -1);
  return new Map(
    rows.map((row) => row.split(" ")).map(([commit = "", ref = ""]) => [ref.slice(folder.length), commit]),
  );
}
