import { createContext, type ReactNode, useContext, useMemo, useState } from "react";
import { useRoute } from "../lib/route.ts";
import "./layout.css";

interface PaneState {
  element: HTMLElement | null;
  /** Someone is reading here: they have scrolled, or are pointing at it, or have a row focused or open. */
  engaged: boolean;
}

const PaneContext = createContext<PaneState>({ element: null, engaged: false });

export const usePane = (): PaneState => useContext(PaneContext);

/** The scrolling area of a view. */
export function Pane({ label, children }: { label: string; children: ReactNode }) {
  const [element, setElement] = useState<HTMLElement | null>(null);
  const [scrolled, setScrolled] = useState(false);
  const [pointed, setPointed] = useState(false);
  const [focused, setFocused] = useState(false);
  const engaged = useRoute().entry !== undefined || scrolled || pointed || focused;
  const state = useMemo(() => ({ element, engaged }), [element, engaged]);
  return (
    <section
      className="pane"
      aria-label={label}
      ref={setElement}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
      tabIndex={0}
      onScroll={({ currentTarget }) => setScrolled(currentTarget.scrollTop > 0)}
      onPointerEnter={() => setPointed(true)}
      onPointerLeave={() => setPointed(false)}
      onFocus={({ target }) => setFocused(target.matches("[data-row]"))}
      onBlur={() => setFocused(false)}
    >
      <PaneContext value={state}>{element && children}</PaneContext>
    </section>
  );
}
