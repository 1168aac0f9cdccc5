import assert from "node:assert/strict";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { testWith } from "./required.ts";

/** A test with a page in real Chromium. A script's error, a dialog or a request to another host fails it. */
export function testInBrowser(name: string, test: (page, t: Deno.TestContext) => Promise<void>): void {
  testWith("chromium", `Chromium: ${name}`, async (executablePath, t) => {
    const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
    try {
      const page = await (await browser.newContext({ viewport: { width: 1200, height: 900 } })).newPage();
      // It only keeps a broken test from hanging.
      page.setDefaultTimeout(180_000);
      const troubles = [];
      page.on("pageerror", (error) => troubles.push(error.message));
      page.on("dialog", (dialog) => (troubles.push(`dialog ${dialog.message()}`), dialog.dismiss()));
      page.on("console", (message) => /Content Security Policy/.test(message.text()) && troubles.push(message.text()));
      page.on(
        "request",
        (request) => /^(?:http:\/\/127\.0\.0\.1:|file:|data:)/.test(request.url()) || troubles.push(request.url()),
      );
      await test(page, t);
      assert.deepEqual(troubles, []);
    } finally {
      await browser.close();
    }
  });
}

/** No serious finding of axe, in the light on a desk and in the dark on a phone, where nothing may overflow. */
export async function assertAccessible(page): Promise<void> {
  await page.waitForLoadState();
  await page.evaluate(axe.source);
  for (const [colorScheme, width] of [["dark", 360], ["light", 1200]]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    const { violations, overflow } = await page.evaluate(async () => ({
      violations: (await globalThis.axe.run({ resultTypes: ["violations"], preload: false })).violations,
      overflow: document.documentElement.scrollWidth - innerWidth,
    }));
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    assert.deepEqual(
      serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`),
      [],
      page.url(),
    );
    assert.ok(overflow <= 0, `${page.url()} is ${overflow} pixels too wide at ${width}`);
  }
}
