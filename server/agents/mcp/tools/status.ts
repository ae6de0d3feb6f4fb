import { z } from "zod";
import { statusText } from "../../../print/answers.ts";
import { fromRuns, READ_ONLY, resultOf, type Tool } from "../tool.ts";

export const status: Tool = (server, served) =>
  server.registerTool(
    "status",
    {
      description:
        "Lists this project's runs, most in need first: id, files, state, goal, next action, and how many claims are stale or broken.",
      inputSchema: z.object({}),
      annotations: READ_ONLY,
    },
    () => resultOf(() => fromRuns(served, (waypost) => ({ text: statusText(waypost), json: waypost.list() }))),
  );
