import type { Watch } from "../../workspace/sandbox/script.ts";
import type { Context } from "../context.ts";

/** Says which command has started, and where: an install can take minutes. */
export function watchCommands({ signal, progress }: Context, where: string): Watch {
  return {
    signal,
    onActivity(activity) {
      if (activity.kind === "run") progress(`running \`${activity.command}\` in ${where}`);
      if (activity.kind === "note") progress(`note: ${activity.text}`);
    },
  };
}
