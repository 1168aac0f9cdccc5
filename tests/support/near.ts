import assert from "node:assert/strict";

/** Asserts that `actual` rounds to `expected` at `decimals` places. */
export function assertNear(actual: number | null | undefined, expected: number, decimals = 9): void {
  assert.ok(
    typeof actual === "number" && Math.abs(actual - expected) <= 0.5 * 10 ** -decimals,
    `${actual} ≠ ${expected}`,
  );
}
