// The page at the largest sizes: a very long queue, and flows of tens of thousands of processors.

import { grid } from "./flows.js";
import { figure, median, quick, table, target, withApp } from "./harness.js";
import { megabytes } from "./page.js";

/** @typedef {import("./harness.js").Page} Page */

/** @type {(page: Page, flow: object) => Promise<void>} */
const load = (page, flow) => page.evaluate((text) => headroom.load(text), JSON.stringify(flow));

/** @type {(page: Page, to: number) => Promise<number>} */
const millisToSeek = (page, to) =>
  page.evaluate(async (to) => {
    const started = performance.now();
    await headroom.seek(to);
    return performance.now() - started;
  }, to);

/** 100,000 FlowFiles a second, each of its own size, before a stopped step with no threshold. */
function backlog() {
  const flow = grid(10);
  const source = {
    type: "GenerateFlowFile",
    relationships: ["success"],
    schedule: { period: "9 ms" },
    properties: { "Batch Size": "1000", "File Size": "10 KB" },
    workload: { serviceTime: "0 ms", taskTime: "1 ms", sizeSpread: "exponential" },
  };
  return {
    ...flow,
    components: [
      { ...flow.components[0], processor: source },
      { ...flow.components[9], id: "p1", state: "STOPPED" },
    ],
    connections: [{ ...flow.connections[0], objectThreshold: 0, sizeThreshold: "0 B" }],
  };
}

const longQueue = () =>
  withApp(async (page) => {
    const wanted = quick ? 4e6 : 50e6;
    await load(page, backlog());
    const filling = await millisToSeek(page, wanted / 100);
    const status = await page.evaluate(() => headroom.status());
    const queued = status.processGroupStatus.aggregateSnapshot.flowFilesQueued;
    const rewinding = await millisToSeek(page, wanted / 170);
    table([
      ["FlowFiles queued", "Seconds to fill", "A seek back, ms", "MB, whole tab"],
      [queued, filling / 1000, rewinding, await megabytes(page)],
    ]);
    target(`a queue of ${figure(wanted)} of varied sizes runs`, figure(queued), queued >= wanted);
  }, "panels=none");

/** What a hundred timed changes add to a second of a quiet flow, for each change. */
async function millisOfChange(/** @type {number} */ processors) {
  const script = Array.from({ length: 100 }, (_, at) => ({
    at: `${2005 + 10 * at} ms`,
    target: `p${Math.floor((at * processors) / 100) + 1}`,
    action: { set: { field: "concurrentTasks", value: "2" } },
  }));
  const second = (/** @type {object} */ flow) =>
    withApp(async (page) => {
      await load(page, flow);
      await millisToSeek(page, 2000);
      const played = await millisToSeek(page, 3000);
      const edits = [];
      for (const tasks of ["3", "4", "5"]) {
        const started = performance.now();
        await page.evaluate((tasks) => headroom.set("p2", "concurrentTasks", tasks), tasks);
        await millisToSeek(page, 3000 + 10 * Number(tasks));
        edits.push(performance.now() - started);
      }
      return { played, edited: median(edits) };
    }, "panels=none");
  const flow = grid(processors, { rate: 0.1 });
  const [plain, scripted] = [await second(flow), await second({ ...flow, script })];
  return [(scripted.played - plain.played) / script.length, plain.edited];
}

async function timedChange() {
  const rows = [];
  for (const size of quick ? [200] : [2000, 20_000]) {
    rows.push([size, ...(await millisOfChange(size))]);
  }
  table([["Processors", "A change in the script, ms", "An edit, until it is shown, ms"], ...rows]);
}

/** @type {(nodes: number, most: number) => Promise<void>} */
const largeFlow = (nodes, most) =>
  withApp(async (page) => {
    const flow = grid(quick ? 300 : 30_000);
    await load(page, { ...flow, cluster: { nodes: Array(nodes).fill(flow.cluster.nodes[0]) } });
    const opened = await megabytes(page);
    // By then the five-minute figures are at their full size.
    const seconds = (await millisToSeek(page, 330_000)) / 1000;
    const used = await megabytes(page);
    table([
      ["MB once open, whole tab", "Seconds to run 5.5 minutes", "MB then"],
      [opened, seconds, used],
    ]);
    target(`at most ${figure(most)} MB`, `${figure(used)} MB`, used <= most);
  }, "panels=none");

/** @type {Record<string, [about: string, run: () => Promise<void>]>} */
export const large = {
  "large-queue": ["A queue of 50 million FlowFiles of varied sizes", longQueue],
  "large-change": ["A timed change on 20,000 processors", timedChange],
  "large-flow": ["The memory of 30,000 processors", () => largeFlow(1, 750)],
  "large-cluster": ["The same on ten nodes", () => largeFlow(10, 2100)],
};
