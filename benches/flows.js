// Flows of any size for the benchmarks. Nothing in Headroom was tuned to them.

const STEPS = ["UpdateAttribute", "ConvertRecord", "ReplaceText", "JoltTransformJSON"];
const LINE_LENGTH = 10;

/**
 * Lines of ten processors, laid out as a grid of the screen's shape. Every third line has a step
 * that is too slow, so that its queues fill within a few minutes.
 * @param {number} processors
 * @param {{ rate?: number }} [options] FlowFiles a second into each line
 */
export function grid(processors, { rate = 2 } = {}) {
  const rows = LINE_LENGTH * Math.ceil(Math.sqrt(processors) / LINE_LENGTH);
  const slots = Math.min(processors, 10_000);
  const components = Array.from({ length: processors }, (_, index) => {
    const [line, step] = [Math.floor(index / LINE_LENGTH), index % LINE_LENGTH];
    const last = step === LINE_LENGTH - 1;
    const load = line % 3 === 0 && step === 7 ? 1.5 : 0.02 + ((index * 37) % 11) / 50;
    const workload =
      step === 0
        ? { serviceTime: "1 ms", size: `${1 + (line % 40)} KB`, arrivals: { rate, random: true } }
        : { serviceTime: `${Math.ceil((load / rate) * 1000)} ms`, serviceSpread: "exponential" };
    return {
      id: `p${index}`,
      name: `Step ${step} of line ${line}`,
      group: "root",
      position: { x: 440 * Math.floor(index / rows), y: 248 * (index % rows) },
      processor: {
        type: step === 0 ? "ConsumeKafka" : last ? "PutFile" : STEPS[index % STEPS.length],
        relationships: ["success"],
        autoTerminated: last ? ["success"] : [],
        workload,
      },
    };
  });
  const connections = components.flatMap(({ id }, index) =>
    index % LINE_LENGTH === 0
      ? []
      : {
          id: `c${index}`,
          group: "root",
          source: `p${index - 1}`,
          destination: id,
          relationships: ["success"],
          objectThreshold: 200,
          sizeThreshold: "1 GB",
        },
  );
  return {
    headroom: 1,
    seed: 7,
    startMillis: Date.UTC(2026, 0, 1),
    settings: { predictEnabled: true },
    cluster: { nodes: [{ threads: slots, cores: slots, speed: 1 }] },
    groups: [{ id: "root", name: `Grid of ${processors}` }],
    components,
    connections,
  };
}

/** A table of a queue's level each minute: a slow wave with a ripple on it. */
export function queueHistory(/** @type {number} */ snapshots) {
  const level = (/** @type {number} */ minute) =>
    Math.round(5000 + 4000 * Math.sin(minute / 40) + 300 * Math.sin(minute * 1.7));
  return Array.from({ length: snapshots }, (_, at) => `${60 * at},${level(at)}`).join("\n");
}

/**
 * The grid on a cluster. Each line gets 2 FlowFiles a second on each node, and only the first line
 * has a step that is too slow for them.
 * @param {number} processors
 * @param {number} nodes
 */
export function cluster(processors, nodes) {
  const flow = grid(processors);
  const [node] = flow.cluster.nodes;
  flow.cluster.nodes = Array.from({ length: nodes }, () => node);
  flow.components.forEach(({ processor: { workload } }, index) => {
    if (workload.arrivals) workload.arrivals.rate *= nodes;
    if (workload.serviceTime === "750 ms" && index >= LINE_LENGTH) {
      workload.serviceTime = `${150 + (index % 170)} ms`;
    }
  });
  return flow;
}

/**
 * One line that splits what it reads into `rate` FlowFiles a second, rewrites each and merges them
 * again. The rewriting would have to be half as fast again.
 * @param {number} rate
 */
export function torrent(rate) {
  const flow = grid(5);
  const parts = 100;
  const busy = (/** @type {number} */ load) => `${((load / rate) * 1000).toFixed(4)} ms`;
  const bundles = { "Minimum Number of Entries": "1000", "Max Bin Age": "10 sec" };
  /** @type {[type: string, relationship: string, workload: object, properties?: object][]} */
  const steps = [
    ["GetFile", "success", { serviceTime: "0.1 ms", arrivals: { rate: rate / parts } }],
    ["SplitJson", "split", { serviceTime: busy(0.2), parts }],
    ["UpdateAttribute", "success", { serviceTime: busy(1.5), serviceSpread: "exponential" }],
    ["MergeContent", "merged", { serviceTime: busy(0.1) }, bundles],
    ["PutS3Object", "success", { serviceTime: "2 ms" }],
  ];
  return {
    ...flow,
    cluster: { nodes: [{ threads: 16, cores: 16 }] },
    components: steps.map(([type, relationship, workload, properties], at) => ({
      ...flow.components[at],
      processor: {
        type,
        relationships: [relationship],
        autoTerminated: at === steps.length - 1 ? [relationship] : [],
        schedule: { yieldDuration: "10 ms" },
        properties,
        workload,
      },
    })),
    connections: flow.connections.map((it, at) => ({
      ...it,
      relationships: [steps[at][1]],
      objectThreshold: 10_000,
    })),
  };
}
