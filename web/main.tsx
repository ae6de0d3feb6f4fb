import "./theme.css";
import "./base.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { createRoot } from "react-dom/client";
import { App } from "./app/app.tsx";
import { listenToKeys } from "./app/keys.ts";
import { client } from "./data/client.ts";
import { followUpdates } from "./data/updates.ts";

const root = document.getElementById("root");
if (root) {
  followUpdates();
  listenToKeys();
  createRoot(root).render(
    <QueryClientProvider client={client}>
      <App />
    </QueryClientProvider>,
  );
}
