import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  base: "./",
  // One script and one style sheet, which `waypost export` copies into its single file.
  build: { outDir: "../dist/web", emptyOutDir: true, modulePreload: false, chunkSizeWarningLimit: 800 },
});
