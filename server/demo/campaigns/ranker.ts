// A table of experiments that has gone quiet. Discarded trials are reset away, as that convention does.
import { Repository } from "../repository.ts";

const TRIALS = [
  ["1.0412", "keep", "baseline"],
  ["1.0287", "keep", "warm up the learning rate for 200 steps"],
  ["1.0391", "discard", "double the batch size"],
  ["0.0000", "crash", "widen the hidden layer to 4096 (out of memory)"],
  ["1.0203", "keep", "tie the input and output embeddings"],
] as const;

export function ranker(dir: string): void {
  const repo = Repository.create(dir, "research-agent").ago({ days: 16 });
  repo.write({
    ".gitignore": "results.tsv\n",
    "train.py": "# One line for each change that was kept.\n",
    "program.md": `# Lower the ranker's validation loss

## Goal
Get the lowest val_bpb that five minutes of training allow.

**What you CANNOT do:**
- Change the evaluation set.
- Install new packages.
`,
    "results.tsv": "commit\tval_bpb\tmemory_gb\tstatus\tdescription\n",
  });
  repo.commit("Set up the experiment", "maintainer");
  repo.git("checkout", "-b", "autoresearch/ranker");
  for (const [loss, status, description] of TRIALS) {
    const commit = repo.later(12).append("train.py", `# ${description}\n`).commit(description);
    if (status !== "keep") repo.git("reset", "--hard", "HEAD~1");
    repo.append(
      "results.tsv",
      `${[commit, loss, status === "crash" ? "0.0" : "21.4", status, description].join("\t")}\n`,
    );
  }
}
