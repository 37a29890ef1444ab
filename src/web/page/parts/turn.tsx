import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Transcript } from "./activity.tsx";

const MAX_LINES = 500;

/** A turn's transcript, fetched when it is unfolded. */
export function Turn({ id, label }: { id: string; label: ComponentChildren }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{label}</summary>
      {isOpen && <Transcript id={id} limit={MAX_LINES} />}
    </details>
  );
}
