import { settleInterruptedAdds } from "../git/half-added.ts";
import type { Project } from "../git/repo.ts";
import { refreshScript } from "../workspace/hooks/script.ts";
import { readySlots } from "../workspace/pool-slot.ts";

/** For a worker whose jobs are done. Nobody waits for this, so it is loaded only then. */
export async function doUpkeep(project: Project): Promise<void> {
  refreshScript(project);
  await settleInterruptedAdds(project.repo);
  await readySlots(project.repo);
}
