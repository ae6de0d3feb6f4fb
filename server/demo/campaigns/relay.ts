// A native ledger in mid-run: every kind of entry, and every status.
import { isoSeconds } from "../../../shared/wording.ts";
import { Repository } from "../repository.ts";

const LEASE = `const LEASE_SECONDS = 30;

export async function withLease(broker, id, work) {
  const lease = await broker.take(id, LEASE_SECONDS);
  try {
    await work();
    await broker.ack(lease);
  } catch (error) {
    await broker.release(lease);
    throw error;
  }
}
`;

const WORKER = `import { withLease } from "./lease.ts";

export async function drain(broker, handler) {
  for await (const id of broker.poll({ batch: 10 })) {
    await withLease(broker, id, () => handler(id));
  }
}
`;

export function relay(dir: string, soakAnchor: string): void {
  const repo = Repository.create(dir, "queue-agent").ago({ days: 3 });
  repo.write({
    ".gitignore": "logs/\n",
    "README.md": "# relay\n\nDelivers webhooks from a queue, at least once.\n",
    "src/queue/lease.ts": LEASE,
    "src/queue/worker.ts": WORKER,
    "src/store/pool.ts": "export const pool = { size: 4, idleSeconds: 60 };\n",
    "src/store/receipts.ts": 'export const TABLE = "receipts";\n',
    "test/redelivery.test.ts": 'test("a slow handler is called once", slowHandlerRunsOnce);\n',
  });
  repo.commit("Deliver webhooks from the queue", "maintainer");
  firstDay(repo.ago({ hours: 30 }));
  secondDay(repo.ago({ hours: 7 }));

  repo.ago({ minutes: 41 }).replace("src/queue/lease.ts", "SECONDS = 30", "SECONDS = 20");
  repo.replace("src/queue/lease.ts", "broker.release(lease)", "broker.release(lease, { delay: 5 })");
  repo.replace("src/queue/worker.ts", "batch: 10", "batch: 25");
  repo.commit("Poll in larger batches and shorten the lease", "throughput-agent");

  repo.ago({ minutes: 14 }).log("budget", "CI minutes", "Spent: 170", "Limit: 600", "Unit: minutes");
  repo.log(
    "blocker",
    "The staging broker refuses leases longer than 60 seconds",
    "Waiting on: the platform team, to raise the limit",
  );
  repo.log("next", "Renew the lease from inside the batch loop, then run the redelivery test 23 times");
  repo
    .ago({})
    .log(
      "process",
      "Soak test of redelivery, 500 runs",
      "Landed when: the log ends with `500 of 500`",
      "Output: logs/soak.log",
      `Anchor: ${soakAnchor}`,
    );
  repo.ago({}).commit("Record the soak test");
  repo.replace("src/queue/worker.ts", "    await withLease", "    await broker.renewAll();\n    await withLease");
}

function checkpoint(repo: Repository, title: string, leavesOpen: string, ...more: string[]): void {
  const anchor = `Anchor: commit ${repo.commit(title)}`;
  repo.log("checkpoint", title, anchor, ...more, `Leaves open: ${leavesOpen}`, "Tier: verified");
}

function firstDay(repo: Repository): void {
  repo.write({ "LEDGER.md": "# Stop duplicate webhook deliveries\n" });
  repo.log(
    "goal",
    "Find out why about one webhook in eight is delivered twice under load, and fix it",
    "Success when: the redelivery test passes 500 times in a row",
  );
  repo.log("constraint", "Do not change the schema of the `receipts` table", "From: the user");
  repo.log("constraint", "Never replay messages against the production broker", "From: the on-call runbook");
  repo.log("stop", "Stop and ask if a fix would need exactly-once delivery", "From: the user");
  repo.log(
    "verdict",
    "May restart the staging broker",
    "About: permission",
    "By: the platform team",
    `Expires: ${isoSeconds(Date.now() + 2 * 86_400_000)}`,
  );

  repo.later(35).write({ "scripts/reproduce.sh": "#!/bin/sh\nnpm test -- redelivery --repeat 80\n" });
  const script = "Anchor: path scripts/reproduce.sh";
  checkpoint(repo, "Reproduce the duplicate: 10 failures in 80 runs", "the cause", script);
  repo
    .later(50)
    .log(
      "dead-end",
      "Running a single worker",
      "Tried: the redelivery test with one worker instead of four",
      "Ruled out: one worker delivering twice by itself",
      "Still open: a lease that lapses in mid-handler; a retry after a slow acknowledgement",
      "Rests on: 4 clean runs, against 1 in 8 before",
      "Status: eliminated",
    );
  repo.later(25).write({ "src/queue/trace.ts": "export const trace = (event, id) => console.log(event, id);\n" });
  checkpoint(repo, "Trace every lease and acknowledgement", "reading the traces");
  repo.later(30).log("note", "Context compacted");
  repo
    .later(45)
    .log(
      "dead-end",
      "Blaming the connection pool",
      "Tried: the test with a stub store and no pool, under the load that exhausts the pool",
      "Ruled out: pool exhaustion delaying the receipt",
      "Still open: slow commits on the real database",
      "Rests on: 24 clean runs, against 1 in 8 before",
      "Status: eliminated",
      "Anchor: path src/store/pool.ts",
    );
  repo
    .later(20)
    .log(
      "change",
      "Raised the log level of the staging broker",
      "Where: staging broker, `log.level`",
      "Before: warn",
      "After: debug",
      "Why: lease expiries are logged only at debug",
      "Reverse: `brokerctl set log.level warn --env staging`",
    );
  repo.later(25).append("src/store/receipts.ts", "export const ON_CONFLICT = `do nothing`;\n");
  checkpoint(repo, "Make writing a receipt idempotent", "the handler still runs twice");
  const store = [`Anchor: commit ${repo.head}`, "Anchor: path src/store", "Anchor: command `npm test -- store` exit 0"];
  repo.log("verdict", "Store tests pass, 31 of 31", ...store, "Result: pass", "Tier: verified");
  repo.later(40).log("note", "Context compacted");
  repo.later(30).log("budget", "CI minutes", "Spent: 240", "Limit: 600", "Unit: minutes");
  repo.log("pause", "Stopped for the nightly broker maintenance", "Resume at: the lease traces of runs 12 and 40");
  repo.commit("Record the first day");
}

function secondDay(repo: Repository): void {
  repo.write({ "test/lease.test.ts": 'test("a lease outlives a slow handler", leaseIsRenewed);\n' });
  repo.write({ "scripts/reproduce.sh": null });
  checkpoint(repo, "Show that the lease expires during slow handlers", "how to keep it alive");
  repo
    .later(20)
    .log(
      "ruling",
      "Renew the lease while the handler runs",
      "Over: one long visibility timeout",
      "Why: a crashed worker would hold its messages for the whole timeout",
    );
  repo
    .later(35)
    .log(
      "dead-end",
      "Deduplicating at the receiver",
      "Tried: an idempotency key in a header",
      "Ruled out: nothing; it hides the duplicate from receivers that honour the key",
      "Still open: receivers that ignore the header",
      "Rests on: not measured",
      "Status: deprioritized",
    );
  repo.later(30).replace("src/queue/lease.ts", "  try {", "  broker.renewEvery(lease, LEASE_SECONDS / 3);\n  try {");
  checkpoint(repo, "Renew the lease on a heartbeat", "messages that wait in a batch");
  const queue = [`Anchor: commit ${repo.head}`, "Anchor: path src/queue", "Result: pass", "Tier: verified"];
  repo.later(8).log("verdict", "Queue tests pass, 48 of 48", ...queue, "Anchor: command `npm test -- queue` exit 0");
  repo.later(50).log("verdict", "Lease renewal approved in review", ...queue, "By: review-agent");
  repo.later(25).log("note", "Context compacted");
  repo
    .later(30)
    .log(
      "assumption",
      "The broker counts a renewal from when it arrives",
      "Resolves by: the broker's reference on leases",
      "Fallback: renew at a quarter of the timeout",
      "Anchor: url https://broker.example.invalid/reference/leases etag 5d41402a",
      "Tier: inferred",
    );
  repo.later(40).append("README.md", "\nA worker renews its lease while a handler runs.\n");
  checkpoint(repo, "Describe lease renewal in the README", "the soak test");
  repo.commit("Record the second day");
}
