import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.js"],
    exclude: ["test/real-agents/**", "test/browser/**", "**/node_modules/**"],
    // The tests mostly wait for processes, so one core more is worth using.
    maxWorkers: "100%",
    testTimeout: 90_000,
    hookTimeout: 90_000,
  },
});
