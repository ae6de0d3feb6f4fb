import { type ReactNode, useId } from "react";
import "./layout.css";

interface Props {
  title: string;
  /** Shown at the end of the heading's line. */
  aside?: ReactNode;
  level?: "h2" | "h3";
  children: ReactNode;
}

export function Section({ title, aside, level: Heading = "h2", children }: Props) {
  const id = useId();
  return (
    <section className="section" aria-labelledby={id}>
      <header>
        <Heading id={id}>{title}</Heading>
        {aside && <span className="push">{aside}</span>}
      </header>
      {children}
    </section>
  );
}
