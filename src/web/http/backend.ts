/** Tells the page what to fetch again. */
export type Ring = "journal" | "activity" | "jobs";

/** What the person is told when something was refused. */
export interface Problem {
  error: string;
  hint?: string;
}

export type Answer = { status: 200; body: unknown } | { status: 400 | 404 | 500; body: Problem };

/** All that the server knows of gitcollab. It is bundled apart, so only plain data passes between them. */
export interface Backend {
  /** The folder of the page's files. */
  files: string;
  read(name: string, query: Record<string, string>): Promise<Answer>;
  act(request: unknown): Promise<Answer>;
  /** Gives the function that stops the calls. */
  listen(onRing: (ring: Ring) => void): () => void;
}
