import type { Proof } from "../events/change.ts";
import type { Round } from "./change.ts";

const testFolder = /(^|\/)(tests?|specs?|__tests__|__snapshots__|__mocks__|testdata|e2e|[\w.]+\.tests?)\//i;
const testFile =
  /(^|\/)((tests?|conftest|test[_-][^/]*|[^/]*[._-](tests?|spec|cy))\.\w+|[^/]+(Tests?|Spec)\.\w+|[^/]*\.(snap|bats|feature))$/;

/** By the names that test runners look for. Tests that live inside a source file cannot be told apart from it. */
export function isTestPath(path: string): boolean {
  return testFolder.test(path) || testFile.test(path);
}

/** Nothing where none was asked for, or the checks have not passed. */
export function proofOf(round: Pick<Round, "prove" | "hasChecks" | "proof" | "commit">): Proof | undefined {
  const isImpossible = round.prove && !round.hasChecks;
  return round.proof ?? (isImpossible ? { result: "no-checks", commit: round.commit, tests: [] } : undefined);
}

export function proofText({ result, tests, failed = [] }: Proof): string {
  const named = `${tests.slice(0, 5).join(", ")}${tests.length > 5 ? " and more" : ""}`;
  switch (result) {
    case "proved":
      return `proved: with only ${named} applied to the base, the check ${failed.join(", ")} fails; with the whole change it passes`;
    case "passes-without":
      return `these tests also pass without the change: ${named}`;
    case "only-tests":
      return "not proved: the change has nothing but test files";
    case "no-tests":
      return "not proved: the change adds or edits no test file";
    case "no-checks":
      return "not proved: no checks are configured, so no test was run";
    case "fails-anyway":
      return `not proved: the check ${failed.join(", ")} fails on the base without these tests too`;
    case "not-run":
      return "not proved: the base could not be set up";
  }
}
