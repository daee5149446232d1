// The static site of a release, from the folder that SITE names.

import { test } from "node:test";

import { browserRig, hostSite } from "../web/harness.js";

const rig = browserRig();

test("it counts", async (t) => {
  const server = await hostSite(process.env.SITE);
  t.after(() => server.stop());
  const page = await rig.open(t, "view=count&n=16", { server });
  await page.getByText("14,772,512").first().waitFor();
});
