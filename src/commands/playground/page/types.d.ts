// The forms of the requests to the module and of its replies. ../responder.cc is the other side.

type Pairs = [string, string][];
type Place = [number, number];

type Action =
  | { action: "open"; address: Pairs }
  | { action: "change"; changes: Pairs }
  | { action: "advance"; epochs: number; seconds: number }
  | { action: "go"; epoch: number }
  | { action: "sketch"; strokes: Place[][] }
  | { action: "point at"; picture: number; place: Place }
  | { action: "catch up" | "pause" | "reset" | "draw" | "diagnose" | "save" };

interface Circumstances {
  window?: { width: number; height: number; dark: boolean };
  playing?: boolean;
  slide?: number;
}

interface Field {
  name: string;
  group: string;
  help: string;
  form: "toggle" | "choice" | "text";
  words: string[];
  value: string;
  unused: string;
}

interface Weight {
  name: string;
  label: string;
  value: string;
}

interface Controls {
  problems: string[];
  problem: string;
  description: string;
  parameters: { name: string; words: string[]; value: string }[];
  offeredFeatures: string[];
  features: string[];
  hidden: number[];
  fields: Field[];
  offeredViews: { name: string; obstacle: string }[];
  views: string[];
  weights: Weight[];
  points: { classes: string[]; columns: string[]; count: number; alone: boolean } | null;
  takesSketch: boolean;
}

interface Reply {
  refusal?: string;
  epoch: number;
  end: number;
  ended: boolean;
  diverged: boolean;
  catchingUp: boolean;
  heading?: { title: string; setup: string; time: string; score: string; dark: boolean };
  shapes: Float64Array;
  texts: string[];
  slide?: { title: string; words: string; isLast: boolean };
  remark?: string;
  // While it is not training, and after a change:
  controls?: Controls;
  address?: Pairs;
  command?: string;
  whyNoCommand?: string;
  // To "point at" and "save":
  weight?: Weight;
  values?: [string, string];
  weights?: string;
}

interface ModuleExports {
  memory: WebAssembly.Memory;
  _initialize(): void;
  roundsOnce(): number;
  makeRoom(bytes: number): number;
  load(): void;
  request(): void;
}

interface Start {
  module: Uint8Array<ArrayBuffer>;
  catalogue: Uint8Array;
}
