// The features that run a large flow many times over: the diagnosis and a sweep.

import fs from "node:fs";
import { SCRATCH, cli, sweep, time } from "./features.js";
import { cluster, grid, torrent } from "./flows.js";
import { cargo, figure, interleave, median, quick, table, target, withApp } from "./harness.js";

/** @typedef {{ findings: { fixes: { outcome: string }[] }[], headroom: { factor: number } | null }} Report */

export async function check() {
  cargo("build --release -p headroom-cli");
  fs.mkdirSync(SCRATCH, { recursive: true });
  const file = `${SCRATCH}/scenario.json`;
  const flows = {
    "3,000 processors on 10 nodes": cluster(quick ? 30 : 3000, 10),
    "50,000 FlowFiles a second": torrent(quick ? 500 : 50_000),
  };
  for (const [name, flow] of Object.entries(flows)) {
    fs.writeFileSync(file, JSON.stringify(flow));
    let printed = "";
    const { run, check } = await time({
      run: () => cli("run", file, "--for", "10 mins", "--json"),
      check: () => (printed = cli("check", file, "--json").toString()),
    });
    /** @type {Report} */
    const { findings, headroom } = JSON.parse(printed);
    const cured = findings[0].fixes.some((it) => it.outcome === "cures");
    // In both, the slow step would have to be half as fast again.
    const right = Math.abs((headroom?.factor ?? 0) * 1.5 - 1) < 0.05;
    target(
      `${name}: a cure and the headroom, in twice the time of a ten-minute run`,
      `${figure(check / 1000)} s against ${figure(run / 1000)} s, ${cured ? "a" : "no"} cure, ` +
        `headroom ${headroom ? figure(headroom.factor) : "none"}`,
      cured && right && check <= 2 * run,
    );
  }
}

export async function sweeps() {
  const flow = grid(quick ? 100 : 2000);
  const measure = () =>
    withApp(async (page) => {
      await page.evaluate((text) => headroom.load(text), JSON.stringify(flow));
      await page.locator(".diagnosis:not([aria-busy=true]) .fixes button").first().waitFor();
      return (await time({ sweep: () => sweep(page) })).sweep / 1000;
    });
  const { runs } = await interleave({ runs: measure }, quick ? 1 : 3);
  table([["Seconds for each sweep"], ...runs.map((it) => [it])]);
  target("2 s", `${figure(median(runs))} s`, median(runs) <= 2);
}
