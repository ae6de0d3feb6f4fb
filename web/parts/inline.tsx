import "./text.css";

// Stars beside a slash belong to a glob.
const MARKS = /`([^`\n]+)`|(?<![\w/*])\*\*(?![\s/])([^*\n]{1,500})\*\*(?![\w/])/g;

/** One line of a record. Only code and bold are read as Markdown, so it can stand inside a link and loses no word. */
export function Inline({ text }: { text: string }) {
  const pieces = [];
  let from = 0;
  for (const { 0: whole, 1: code, 2: bold, index } of text.matchAll(MARKS)) {
    pieces.push(text.slice(from, index));
    pieces.push(bold ? <Inline key={index} text={bold} /> : <code key={index}>{code}</code>);
    from = index + whole.length;
  }
  return (
    <bdi className="inline">
      {pieces}
      {text.slice(from)}
    </bdi>
  );
}
