import { useMemo, useState } from "react";
import { isObligation } from "../../../shared/kinds.ts";
import type { RunDetail } from "../../../shared/run.ts";
import { isActive } from "../../lib/entries.ts";
import { Blockers, Goal, NextAction } from "./direction.tsx";
import { GoneStale } from "./gone-stale.tsx";
import { News } from "./news.tsx";
import { Obligations } from "./obligations.tsx";
import { Budgets, Processes } from "./under-way.tsx";
import { Vitals } from "./vitals.tsx";
import "./where-view.css";

/** On the left, where the run is heading; on the right, what binds it and what has moved under it. */
export function WhereView({ detail }: { detail: RunDetail }) {
  const active = useMemo(() => detail.entries.filter(isActive), [detail.entries]);
  // The news goes under the shorter column, and stays there while the view is open.
  const [newsOnLeft] = useState(() => {
    const { stale, broken, dropped } = detail.run.counts;
    const left = active.filter(({ kind }) => kind === "blocker" || kind === "pause" || kind === "process").length;
    const right = active.filter(({ kind }) => isObligation(kind)).length + dropped + stale + broken;
    return 2 * (Math.min(left, 4) + detail.standing.budgets.length) + 2 < right;
  });
  const news = (
    <div className="news">
      <News detail={detail} />
    </div>
  );
  return (
    <div className="where-screen">
      <Vitals detail={detail} active={active} />
      <div className="where">
        <div>
          <Goal detail={detail} />
          <NextAction detail={detail} />
          <Blockers active={active} />
          <Processes active={active} />
          <Budgets detail={detail} />
          {newsOnLeft && news}
        </div>
        <div>
          <Obligations detail={detail} />
          <GoneStale detail={detail} />
          {!newsOnLeft && news}
        </div>
      </div>
    </div>
  );
}
