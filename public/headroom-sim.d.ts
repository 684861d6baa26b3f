/** The calls of `<headroom-figure>`. Each resolves once its effect is visible. */
export interface Figure {
  play(): Promise<void>;
  pause(): Promise<void>;
  /** Simulated seconds a second. `Infinity` is as fast as possible. */
  setSpeed(speed: number): Promise<void>;
  /** Moves the playhead to that many milliseconds from the start, back or ahead. */
  seek(millis: number): Promise<void>;
  /** NiFi's recursive process-group status reply. */
  status(): Promise<StatusReply>;
  /** NiFi's statistics reply for a connection. */
  statistics(connectionId: string): Promise<StatisticsReply>;
  /** Sets a field, such as `concurrentTasks`: at the playhead or, in a figure, from time 0. */
  set(id: string, field: string, text: string): Promise<void>;
  /** Does something to a component, a connection or a group, at the playhead. */
  act(id: string, action: "start" | "stop" | "runOnce" | "empty"): Promise<void>;
  /** Selects it, and pins its forecast open. `null` selects nothing. */
  select(id: string | null): Promise<void>;
  /** Goes back to the flow and the time that it began with. */
  reset(): Promise<void>;
}

/** The calls of `window.headroom` and of `<headroom-sim>`. */
export interface Headroom extends Figure {
  /** Opens a Headroom scenario or any NiFi flow file, paused at time 0. */
  load(flow: string | ArrayBuffer | ArrayBufferView | Blob): Promise<void>;
  /** NiFi's status history reply for a connection. */
  history(connectionId: string): Promise<HistoryReply>;
  /** Adds a forecast model that runs in the calling page. It never affects a run or a grade. */
  registerModel(name: string, model: Model): Promise<void>;
}

/** Answers each question of a batch, in order. A missing or negative value means "none". */
export type Model = (
  batch: Question[],
) => (Prediction | null)[] | PromiseLike<(Prediction | null)[]>;

/** One connection at one refresh. */
export interface Question {
  /** The connection's id, or "" for a real history. */
  id: string;
  predictionIntervalMillis: number;
  /** 0 is off. */
  thresholds: { count: number; bytes: number };
  current: Sample;
  /** Up to 120 snapshots, oldest first. */
  samples: Sample[];
}

/** The level at an instant, and the sums of the five minutes before it. */
export interface Sample {
  timestamp: number;
  queuedCount: number;
  inputCount: number;
  outputCount: number;
  queuedBytes: number;
  inputBytes: number;
  outputBytes: number;
}

export interface Prediction {
  predictedCountAtNextInterval?: number;
  predictedBytesAtNextInterval?: number;
  predictedMillisUntilCountBackpressure?: number;
  predictedMillisUntilBytesBackpressure?: number;
  /** An 80% interval for the count. */
  countLow?: number;
  countHigh?: number;
}

/** The fields most used are typed here. The rest are as in NiFi's REST API. */
type Fields<T> = T & Record<string, unknown>;

export type ConnectionStatus = Fields<{
  id: string;
  name: string;
  flowFilesIn: number;
  flowFilesOut: number;
  flowFilesQueued: number;
  bytesQueued: number;
  percentUseCount?: number;
  percentUseBytes?: number;
}>;

export type ProcessorStatus = Fields<{
  id: string;
  name: string;
  runStatus: string;
  flowFilesIn: number;
  flowFilesOut: number;
  taskCount: number;
}>;

export type GroupStatus = Fields<{
  id: string;
  name: string;
  flowFilesQueued: number;
  connectionStatusSnapshots: { id: string; connectionStatusSnapshot: ConnectionStatus }[];
  processorStatusSnapshots: { id: string; processorStatusSnapshot: ProcessorStatus }[];
  processGroupStatusSnapshots: { id: string; processGroupStatusSnapshot: GroupStatus }[];
}>;

export interface StatusReply {
  processGroupStatus: Fields<{ id: string; name: string; aggregateSnapshot: GroupStatus }>;
}

export interface StatisticsReply {
  connectionStatistics: Fields<{
    id: string;
    /** -1 stands for no prediction. */
    aggregateSnapshot: Fields<{
      predictedMillisUntilCountBackpressure: number;
      predictedMillisUntilBytesBackpressure: number;
      predictedCountAtNextInterval: number;
      predictedBytesAtNextInterval: number;
      predictedPercentCount: number;
      predictedPercentBytes: number;
      predictionIntervalMillis: number;
    }>;
  }>;
}

export interface HistoryReply {
  statusHistory: Fields<{
    aggregateSnapshots: { timestamp: number; statusMetrics: Record<string, number> }[];
  }>;
}

/** An xAPI statement with an anonymous actor, for the host page to fill in and send on. */
export interface Statement {
  actor: object;
  verb: { id: string; display: Record<string, string> };
  object: { objectType: "Activity"; id: string; definition: object };
  result: {
    score: { scaled: number; raw: number; min: number; max: number };
    success: boolean;
    completion: boolean;
  };
  timestamp: string;
}

/** They bubble from the element. Inside Headroom's own page they fire on `window`. */
export interface HeadroomEvents {
  "headroom:ready": CustomEvent<object>;
  /** Headroom could not start, or could not open `src`. */
  "headroom:failed": CustomEvent<{ message: string }>;
  /** Back pressure began or ended on a connection. `millis` is the playhead. */
  "headroom:backpressure": CustomEvent<{ connection: string; active: boolean; millis: number }>;
  "headroom:step": CustomEvent<{ lesson: string; step: number; steps: number }>;
  "headroom:goal": CustomEvent<{ lesson: string; goal: number }>;
  /** `score` runs from 0 to 1. */
  "headroom:finished": CustomEvent<{
    lesson: string;
    title: string;
    score: number;
    passed: boolean;
    statement: Statement;
  }>;
  /** What a lesson needs to be resumed, in at most 4,096 characters. */
  "headroom:progress": CustomEvent<{ progress: string }>;
}

export interface HeadroomSimElement extends HTMLElement, Headroom {}
export interface HeadroomFigureElement extends HTMLElement, Figure {}

declare global {
  var headroom: Headroom;
  interface HTMLElementTagNameMap {
    "headroom-sim": HeadroomSimElement;
    "headroom-figure": HeadroomFigureElement;
  }
  interface GlobalEventHandlersEventMap extends HeadroomEvents {}
}
