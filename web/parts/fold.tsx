import { type CSSProperties, type ReactNode, useEffect, useRef, useState } from "react";
import { number } from "../lib/format.ts";
import "./text.css";

/** Cuts tall content to a height, with a button for the rest. Content that fits gets no button. */
export function Fold({ height, children }: { height: number; children: ReactNode }) {
  const content = useRef<HTMLDivElement>(null);
  const [tall, setTall] = useState(false);
  const [open, setOpen] = useState(false);

  useEffect(() => {
    const observer = new ResizeObserver(([change]) => setTall((change?.contentRect.height ?? 0) > height));
    if (content.current) observer.observe(content.current);
    return () => observer.disconnect();
  }, [height]);

  return (
    <div>
      <div
        className={open ? undefined : tall ? "folded fading" : "folded"}
        style={{ "--fold-height": `${height}px` } as CSSProperties}
      >
        <div ref={content}>{children}</div>
      </div>
      {tall && (
        <button type="button" className="text-button" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? "Show less" : "Show all"}
        </button>
      )}
    </div>
  );
}

const STEP = 500;

/** The first few of a list, with a button for more. */
export function FirstFew<T>({ of, few, children }: { of: readonly T[]; few: number; children(shown: T[]): ReactNode }) {
  const [more, setMore] = useState(0);
  // Hiding a single item would take as much room as showing it.
  const shown = of.slice(0, of.length === few + more + 1 ? undefined : few + more);
  const hidden = of.length - shown.length;
  return (
    <>
      {children(shown)}
      {hidden > 0 && (
        <button type="button" className="text-button" onClick={() => setMore(more + STEP)}>
          Show {hidden > STEP ? `${STEP} more of ${number(hidden)}` : `${hidden} more`}
        </button>
      )}
    </>
  );
}
