import { existsSync } from "node:fs";
import { join } from "node:path";
import { listFolder } from "../system/folders.ts";
import type { Turn } from "./turn.ts";

const instructionFiles = ["AGENTS.md", "CLAUDE.md", ".claude/CLAUDE.md", "GEMINI.md"];
const skillFolders = [".agents", ".claude", ".codex", ".gemini", ".opencode", ".kimi-code"].map((at) => `${at}/skills`);
const mostSkills = 100;

/**
 * The prompt, and for a turn that writes, where the project keeps its instructions and skills. The CLIs may not load
 * those themselves: a skill can declare hooks, and trusting a folder starts its MCP servers, all outside the sandbox.
 */
export function withProjectGuidance({ access, cwd, prompt }: Turn): string {
  if (access === "read") return prompt;
  const present = (paths: string[]) => paths.filter((path) => existsSync(join(cwd, path)));
  const instructions = present(instructionFiles);
  const skills = present(
    skillFolders.flatMap((folder) => listFolder(join(cwd, folder)).map((name) => `${folder}/${name}/SKILL.md`)),
  );
  return [
    prompt,
    instructions.length > 0 && `Before you edit, read the project's instructions: ${instructions.join(", ")}.`,
    skills.length > 0 &&
      `The project's skills, each used by reading its file: ${skills.slice(0, mostSkills).join(", ")}.`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
