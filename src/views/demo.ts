import { shellWord } from "./set-up/config.ts";
import { bold, cyan, dim, green, indent, lines, paragraphs, red, toPlain } from "./style.ts";

export interface Step {
  story: string;
  edit?: string;
  typed: string[];
  output?: string;
}

export function openingText(): string {
  return lines(
    `${bold("gitcollab demo")}: two agents, one bug, in a throwaway repository`,
    dim("The agents are scripts, not models. The hook, checks, notes and log are real."),
  );
}

export function stepText(number: number, { story, edit, typed, output }: Step): string {
  const shown = lines(edit, ...typed.map(prompted), output);
  return lines(bold(`${number}. ${story}`), indent(shown, 3));
}

/** The lines that an edit took out of a file and put into it. */
export function editText<File extends string>(
  file: File,
  ...versions: [before: Record<NoInfer<File>, string>, after: Record<NoInfer<File>, string>]
): string {
  const [before = [], after = []] = versions.map((files) => files[file].split("\n"));
  return lines(
    dim(file),
    ...before.filter((line) => !after.includes(line)).map((line) => red(`-${line}`)),
    ...after.filter((line) => !before.includes(line)).map((line) => green(`+${line}`)),
  );
}

/** A result without its last paragraph, which says what to type next: the demo does that itself. */
export function withoutAdvice(result: string): string {
  return lines(...result.split("\n\n").filter((paragraph) => !/^next:/m.test(toPlain(paragraph))));
}

export function closingText(kept: { root: string; project: string } | undefined): string {
  if (!kept) {
    return lines(
      "The repository is gone again. `gitcollab demo --keep` leaves it behind to explore.",
      `${cyan("next:")} gitcollab init, in a repository of your own`,
    );
  }
  return paragraphs(
    lines(
      "The repository stays, and the agents have gone on in it. A stall, an approved change and a debated plan",
      "wait for you, beside a task, some chat and a decision. See them in your browser, or here:",
    ),
    indent(lines(prompted(`cd ${shellWord(kept.project)}`), prompted("gitcollab ui"), prompted("gitcollab status")), 3),
    `When you have seen enough, delete ${kept.root}`,
  );
}

function prompted(command: string): string {
  return `${dim("$")} ${cyan(command)}`;
}
