// Verdicts on random git histories against a plain comparison of bytes.
import { emptyTally, playHistory } from "./freshness/trial.ts";

const HISTORIES = 80;
const MOVES = 10;

export async function run(): Promise<void> {
  const tally = emptyTally();
  for (let seed = 1; seed <= HISTORIES; seed++) await playHistory(seed, MOVES, tally);
  const { verdicts, changed, caught, sound, falseAlarms, mistakes } = tally;
  console.log(`${verdicts} verdicts on ${HISTORIES} histories of ${MOVES} moves, each compared after every later move`);
  console.log(`Changes caught: ${caught} of ${changed}`);
  console.log(`False alarms: ${falseAlarms} of ${sound}`);
  for (const mistake of mistakes.slice(0, 10)) console.log(mistake);
  if (mistakes.length) process.exitCode = 1;
}
