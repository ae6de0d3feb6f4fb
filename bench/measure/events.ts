import http from "node:http";

/** Follows a server's event stream until it ends or the returned function is called. */
export function followRuns(url: string, onRun: (id: string) => void): Promise<() => void> {
  return new Promise((resolve, reject) => {
    const request = http.get(`${url}/api/events`, { agent: false }, (response) => {
      let unfinished = "";
      response.setEncoding("utf8").on("data", (text: string) => {
        const events = (unfinished + text).split("\n\n");
        unfinished = events.pop() ?? "";
        for (const event of events) {
          const data = /^event: run\ndata: (.*)$/.exec(event)?.[1];
          if (data) onRun(JSON.parse(data).id);
        }
      });
      // A killed server breaks the stream off.
      response.on("error", () => {});
      resolve(() => request.destroy());
    });
    request.on("error", reject);
  });
}
