import type { Cadence } from "../../../shared/run.ts";
import { duration } from "../../lib/format.ts";
import { Section } from "../../parts/section.tsx";

const span = (seconds: number): string => duration(seconds * 1000);

export function CadenceNote({ cadence }: { cadence: Cadence }) {
  const { interruptions, rhythmSeconds, checkpointCostSeconds, meanBetweenSeconds, bestSeconds } = cadence;
  if (!rhythmSeconds && interruptions.length === 0) return null;
  return (
    <div className="cadence">
      <Section title="Cadence">
        {rhythmSeconds ? (
          <p>
            A checkpoint every <strong>{span(rhythmSeconds)}</strong>
          </p>
        ) : null}
        {bestSeconds !== null && meanBetweenSeconds !== null ? (
          <>
            <p>
              Best about every <strong>{span(bestSeconds)}</strong>
            </p>
            <p className="meta">
              √(2·δ·M): a checkpoint costs δ = {span(checkpointCostSeconds)}, and {interruptions.length} interruptions
              came M = {span(meanBetweenSeconds)} apart.
            </p>
          </>
        ) : (
          <p className="meta">
            The best interval shows after three pauses or compactions; so far {interruptions.length || "none"}.
          </p>
        )}
      </Section>
    </div>
  );
}
