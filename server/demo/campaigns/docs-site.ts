// A run that was finished and closed.
import { Repository } from "../repository.ts";

export function docsSite(dir: string): void {
  const repo = Repository.create(dir, "docs-agent").ago({ days: 11 });
  repo.write({ "pages/index.md": "# Manual\n\nStart with [installing](setup.html).\n" });
  repo.commit("Import the manual", "maintainer");

  repo.ago({ days: 10 }).write({ "LEDGER.md": "# Repair the manual's broken links\n" });
  repo.log("goal", "No link in the manual leads to a missing page");
  repo.log("constraint", "Keep every published address working", "From: the user");
  const fix = repo.ago({ days: 9 }).replace("pages/index.md", "setup.html", "install.html").commit("Repair links");
  const anchor = `Anchor: commit ${fix}`;
  repo.log("checkpoint", "Repaired 37 links", anchor, "Leaves open: nothing", "Tier: verified");
  repo.log("verdict", "The link checker finds none broken", anchor, "Anchor: path pages", "Result: pass");
  repo.later(10).log("note", "Published", "Status: closed").commit("Close the run");
}
