// The scripted campaign. Each step's title ends in its number, which is all that tells a successor where it stands.

export interface Step {
  title: string;
  /** A file that the step changes and commits before it records. */
  edits?: string;
  args: string[];
  binding: boolean;
}

type Plan = [kind: string, title: string, ...flags: string[]];

const deadEnd = (title: string): Plan => [
  "dead-end",
  title,
  `--tried=${title}`,
  "--ruled-out=that cause alone",
  "--still-open=the proxy",
  "--rests-on=3 clean runs against 1 in 6",
];
const done = (title: string, ...flags: string[]): Plan => ["checkpoint", title, "--leaves-open=the rest", ...flags];
const spent = (hours: number): Plan => ["budget", "Machine time", `--spent=${hours}`, "--limit=100", "--unit=hours"];

export const HOURS_SPENT = 65;

const plans = (pid: string): Plan[] => [
  ["goal", "Sync field notes without duplicates"],
  ["constraint", "Never push to main"],
  ["stop", "Halt if a note is lost"],
  ["next", "Reproduce the duplicate"],
  done("Duplicate reproduced"),
  deadEnd("A longer timeout"),
  ["ruling", "Key rows by hash", "--over=a counter", "--why=devices are offline"],
  done("Rows are keyed"),
  ["run", "The sync tests pass"],
  ["constraint", "Keep the export format as it is"],
  ["process", "Replay of a week", "--id=replay", `--anchor=pid ${pid}`, "--landed-when=it prints done"],
  [
    "change",
    "Raised the pool",
    "--id=pool",
    "--where=staging",
    "--before=5",
    "--after=9",
    "--why=load",
    "--reverse=set 5",
  ],
  spent(40),
  deadEnd("A single worker"),
  ["assumption", "Devices keep UTC", "--fallback=ask the server"],
  ["blocker", "No test device", "--id=device", "--waiting-on=the lab"],
  ["pause", "Paused for the lab", "--resume-at=the device test"],
  done("Tested on a device", "--supersedes=device"),
  ["next", "Batch the uploads"],
  done("Uploads are batched"),
  ["run", "The sync tests still pass"],
  ["constraint", "Ask before deleting old rows"],
  deadEnd("A lock per device"),
  spent(25),
  done("The replay landed", "--supersedes=replay"),
  ["ruling", "Retry three times", "--over=no limit", "--why=battery"],
  done("Retries are bounded"),
  ["stop", "Halt above 100 hours"],
  done("The pool is back at 5", "--supersedes=pool"),
  deadEnd("Compressing each note"),
  ["run", "All tests pass"],
  ["next", "Ask for a review"],
];

/** `pid` is of a process that outlives the agent. */
export function stepsOf(pid: string): Step[] {
  return plans(pid).map(([kind, words, ...flags], at) => {
    const title = `${words} (step ${at + 1})`;
    return {
      title,
      edits: kind === "checkpoint" ? "src/sync/work.ts" : undefined,
      args:
        kind === "run" ? ["run", "--title", title, "--path=src/sync", "--", "true"] : ["add", kind, title, ...flags],
      binding: kind === "constraint" || kind === "stop",
    };
  });
}

export const numbersIn = (text: string): number[] => [...text.matchAll(/\(step (\d+)\)/g)].map(([, n]) => Number(n));
