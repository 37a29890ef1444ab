import { defineConfig } from "vitest/config";

export default defineConfig({
  test: { include: ["test/browser/*.test.js"], testTimeout: 240_000, hookTimeout: 90_000, fileParallelism: false },
});
