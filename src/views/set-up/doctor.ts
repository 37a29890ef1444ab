import { cyan, green, indent, lines, paragraphs, plural, red, yellow } from "../style.ts";

export type Diagnosis =
  { severity: "ok"; text: string } | { severity: "warning" | "error"; text: string; fix?: string };

const labels = { ok: green("ok     "), warning: yellow("warning"), error: red("error  ") };

export function doctorText(diagnoses: Diagnosis[]): string {
  const count = (wanted: string) => diagnoses.filter(({ severity }) => severity === wanted).length;
  const rows = diagnoses.map((each) => {
    const detail = lines(each.text, each.severity !== "ok" && each.fix && `${cyan("fix:")} ${each.fix}`);
    return `${labels[each.severity]}  ${indent(detail, 9).trimStart()}`;
  });
  const isWell = count("ok") === diagnoses.length;
  return paragraphs(
    lines(...rows),
    isWell ? "All is well." : `${plural(count("error"), "error")}, ${plural(count("warning"), "warning")}.`,
  );
}
