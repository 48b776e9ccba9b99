// The source, and its problems.

import { append, both, press, shoot, written } from "./harness.js";

both("a slip is mended, and that is undone and done again", async (open) => {
  const page = await open("metz-1870");
  await append(page, 'amend every deck { +1 "Rain Sqall" }');
  await page.locator(".problem", { hasText: 'Did you mean "Rain Squall"?' }).waitFor();
  await shoot(page, "fault");
  await press(page, "Mend it");
  await page.getByText("No faults.").waitFor();
  await page.keyboard.press("Control+z");
  await written(page, /Sqall/);
  await press(page, "Redo");
  await written(page, /Sqall/, false);
});
