// As much of a shell's grammar as it takes to tell which programs a command runs.
const HERE_DOCUMENT = /(<<-?[ \t]*(['"]?)(\w+)\2[^\n]*)\n(?:[^\n]*\n)*?[ \t]*\3(?=\n|$)/g;
const TOKEN = /#[^\n]*|\d?>&\d|>>?|[;&|()\n]|(?:'[^']*'|"(?:\\.|[^"\\])*"|\\.|[^\s;&|()>'"\\])+/gs;
const QUOTING = /'([^']*)'|"((?:\\.|[^"\\])*)"|\\(.)/gs;

const unquoted = (word: string) =>
  word.replace(
    QUOTING,
    (_, single?: string, double?: string, escaped?: string) =>
      single ?? double?.replace(/\\(["\\$`])/g, "$1") ?? escaped ?? "",
  );

export interface SimpleCommand {
  words: string[];
  /** The files that its output is redirected to. */
  outputs: string[];
}

/** Nothing is expanded, and the text of a here-document is passed over. */
export function commandsIn(script: string): SimpleCommand[] {
  let current: SimpleCommand = { words: [], outputs: [] };
  const commands = [current];
  let redirected = false;
  for (const [token] of script.replace(HERE_DOCUMENT, "$1").replaceAll("\\\n", " ").matchAll(TOKEN)) {
    if (/^[;&|()\n]$/.test(token)) {
      current = { words: [], outputs: [] };
      commands.push(current);
    } else if (!/^(?:#|\d?>)/.test(token)) (redirected ? current.outputs : current.words).push(unquoted(token));
    redirected = token === ">" || token === ">>";
  }
  return commands.filter(({ words, outputs }) => words.length || outputs.length);
}
