import { useMemo } from "react";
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
          <News detail={detail} />
        </div>
        <div>
          <Obligations detail={detail} />
          <GoneStale detail={detail} />
        </div>
      </div>
    </div>
  );
}
