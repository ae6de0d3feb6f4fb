import { type PointerEvent, useMemo, useState } from "react";
import { DAY, dayAndTime, HOUR, MINUTE } from "../../lib/format.ts";
import { refine, useRoute } from "../../lib/route.ts";
import { Chip } from "../../parts/controls.tsx";
import type { Event } from "./events.ts";
import { BINS, stripMarks } from "./strip-marks.ts";
import "./strip.css";

const SPANS = { "Last hour": HOUR, "Last day": DAY, "Last week": 7 * DAY };
const [HEIGHT, BASE, TALLEST] = [64, 50, 34];

const at = (share: number): string => `${share * 100}%`;

/** Entries as bars, commits under them, and above them what went stale. Dragging over it zooms to that span. */
export function Strip({ events }: { events: Event[] }) {
  const route = useRoute();
  const last = events[0]?.at ?? 0;
  const first = events.findLast((event) => event.at !== null)?.at ?? 0;
  const from = route.from ?? first;
  const to = Math.max(route.to ?? last, from + 1);
  const { bars, ticks, pauses } = useMemo(() => stripMarks(events, from, to), [events, from, to]);
  const [drag, setDrag] = useState<[number, number] | null>(null);
  if (last - first < MINUTE) return null;

  const shareOf = ({ clientX, currentTarget }: PointerEvent) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    return Math.min(1, Math.max(0, (clientX - left) / width));
  };
  const zoom = () => {
    setDrag(null);
    if (!drag || Math.abs(drag[0] - drag[1]) < 1 / BINS) return;
    const time = (share: number) => Math.round(from + share * (to - from));
    refine({ from: time(Math.min(...drag)), to: time(Math.max(...drag)) });
  };
  const most = Math.max(...bars.values(), 4);

  return (
    <div className="strip">
      <div className="wrap">
        <ul className="wrap meta legend">
          <li data-mark="entry">entries</li>
          {ticks.commit.size > 0 && <li data-mark="commit">commits</li>}
          {pauses.size > 0 && <li data-mark="pause">paused</li>}
          {ticks.compaction.size > 0 && <li data-mark="compaction">compaction</li>}
          {ticks.flagged.size > 0 && <li data-mark="flagged">went stale or dropped</li>}
        </ul>
        <div className="chips push">
          {Object.entries(SPANS)
            .filter(([, span]) => span < last - first && span * 400 > last - first)
            .map(([name, span]) => (
              <Chip key={name} change={{ from: last - span, to: undefined }}>
                {name}
              </Chip>
            ))}
          <Chip change={{ from: undefined, to: undefined }}>Whole run</Chip>
        </div>
      </div>
      <svg
        height={HEIGHT}
        role="img"
        aria-label={`Activity from ${dayAndTime(from)} to ${dayAndTime(to)}`}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          setDrag([shareOf(event), shareOf(event)]);
        }}
        onPointerMove={(event) => drag && setDrag([drag[0], shareOf(event)])}
        onPointerUp={zoom}
        onPointerCancel={() => setDrag(null)}
      >
        {[...pauses].map(([start, end]) => (
          <rect
            key={start}
            className="pause"
            x={at(start)}
            width={at(Math.max(end - start, 0.003))}
            y={10}
            height={BASE - 10}
          />
        ))}
        {[...ticks.compaction].map((x) => (
          <line key={x} className="compaction" x1={at(x)} x2={at(x)} y1={10} y2={BASE} />
        ))}
        {[...bars].map(([bin, total]) => {
          const height = 3 + (total / most) * TALLEST;
          return (
            <rect
              key={bin}
              className="entry"
              x={at((bin + 0.15) / BINS)}
              width={at(0.7 / BINS)}
              y={BASE - height}
              height={height}
              rx={1}
            />
          );
        })}
        <line className="axis" x1={0} x2="100%" y1={BASE + 0.5} y2={BASE + 0.5} />
        {[...ticks.commit].map((x) => (
          <circle key={x} className="commit" cx={at(x)} cy={BASE + 8} r={2.5} />
        ))}
        {[...ticks.flagged].map((x) => (
          <svg key={x} x={at(x)} aria-hidden>
            <path className="flagged" d="M0 1l5 8h-10z" />
          </svg>
        ))}
        {drag && (
          <rect className="drag" x={at(Math.min(...drag))} width={at(Math.abs(drag[0] - drag[1]))} height={HEIGHT} />
        )}
      </svg>
      <div className="meta strip-axis">
        <span>{dayAndTime(drag ? from + Math.min(...drag) * (to - from) : from)}</span>
        <span>Drag to zoom</span>
        <span>{dayAndTime(drag ? from + Math.max(...drag) * (to - from) : to)}</span>
      </div>
    </div>
  );
}
