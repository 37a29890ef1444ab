import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    exclude: ["test/real-agents/**", "test/browser/**", "**/node_modules/**"],
    testTimeout: 90_000,
    hookTimeout: 90_000,
  },
});
