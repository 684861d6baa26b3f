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
