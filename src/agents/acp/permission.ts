import { existsSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import type { PermissionOption, RequestPermissionResponse, ToolCallUpdate } from "@agentclientprotocol/sdk";
import { isWithin } from "../../system/files.ts";
import { isPresent, realPathOf } from "../../system/folders.ts";
import { isUnconfined } from "../adapter.ts";
import type { Turn } from "../turn.ts";
import { pathsOf } from "./updates.ts";

/** These agents have no sandbox, so a command is allowed only where the person has turned that off. */
export function answerPermission(
  turn: Turn,
  call: ToolCallUpdate,
  options: PermissionOption[],
): RequestPermissionResponse {
  const allowed = isAllowed(turn, call);
  if (!allowed) turn.onActivity({ kind: "note", text: `not allowed in this turn: ${call.title ?? call.kind}` });
  const chosen = options.find(({ kind }) => kind === (allowed ? "allow_once" : "reject_once"));
  return { outcome: chosen ? { outcome: "selected", optionId: chosen.optionId } : { outcome: "cancelled" } };
}

function isAllowed(turn: Turn, call: ToolCallUpdate): boolean {
  if (isUnconfined(turn)) return true;
  const { agent, access, cwd } = turn;
  const paths = pathsOf(call);
  const staysInside = paths.length > 0 && paths.every((path) => isWorkingFile(cwd, path));
  switch (call.kind) {
    case "read":
    case "search":
      return staysInside;
    case "edit":
    case "delete":
    case "move":
      return access === "write" && staysInside;
    case "fetch":
      return agent.sandbox !== "workspace";
    default:
      return call.kind === "think";
  }
}

function isWorkingFile(cwd: string, path: string): boolean {
  const [root, file] = [realPathOf(cwd), realPathOf(resolve(cwd, path))];
  // A link that leads nowhere yet is still followed by a write.
  if (isPresent(file) && !existsSync(file)) return false;
  return isWithin(root, file) && !relative(root, file).toLowerCase().split(sep).includes(".git");
}
