// A Ralph loop, and a checkpoint in an ignored folder whose dead end resembles one in relay.
import { Repository } from "../repository.ts";

const STORIES = [
  { title: "Queue edits while offline", file: "outbox" },
  { title: "Replay the queue on reconnect", file: "replay" },
  { title: "Merge edits to different fields", file: "merge" },
  { title: "Show a conflict when both sides edit one field", file: "conflict" },
  { title: "Resume a photo upload", file: "upload" },
];
const FINISHED = 3;

const storyId = (index: number): string => `US-00${index + 1}`;

function requirements(finished: number): string {
  const userStories = STORIES.map(({ title }, index) => ({
    id: storyId(index),
    title,
    acceptanceCriteria: ["Its test passes"],
    priority: index + 1,
    passes: index < finished,
    notes: "",
  }));
  const description = "Inspectors can fill in reports with no signal, and lose nothing when it returns";
  return `${JSON.stringify({ project: "Offline reports", branchName: "main", description, userStories }, null, 2)}\n`;
}

export function fieldApp(dir: string): void {
  const repo = Repository.create(dir, "sync-agent").ago({ days: 5 });
  repo.write({
    ".gitignore": ".agent/\n",
    "src/reminders/schedule.ts": "export const due = (visit) => visit.at - 3_600_000;\n",
    "scripts/ralph/prd.json": requirements(0),
    "scripts/ralph/progress.txt": `# Ralph Progress Log\nStarted: ${repo.now}\n---\n`,
  });
  repo.commit("Plan offline reports", "maintainer");

  for (const [index, { title, file }] of STORIES.slice(0, FINISHED).entries()) {
    const source = `src/sync/${file}.ts`;
    repo.ago({ days: FINISHED - index - 1, hours: 2 });
    repo.write({ [source]: `export function ${file}() {}\n`, "scripts/ralph/prd.json": requirements(index + 1) });
    repo.append("scripts/ralph/progress.txt", `\n## ${repo.now} - ${storyId(index)}\n- ${title}, in ${source}\n---\n`);
    repo.commit(`feat: ${storyId(index)} - ${title}`);
  }

  repo.ago({ minutes: 95 }).write({
    ".agent/checkpoint-reminders.md": `# Checkpoint — Reminders that fire twice

Updated: ${repo.now}

## Goal
Each visit sends one reminder, also on the night the clocks change.

## Done
- [x] Found that both reminders come from \`src/reminders/schedule.ts\`

## Next (exactly one)
Store the time of a visit with its zone, and compute the reminder from that.

## Do not re-do
- Running a single worker instead of four: the test still fails now and then.
`,
  });
}
