// What the console reads of the API's replies. GET /v1/openapi.json describes them in full.

type Children = import("preact").ComponentChildren;
type Tone = "good" | "busy" | "warn" | "bad" | "quiet";

interface Self {
  name: string;
  scopes: string[];
}
interface Freeze {
  reason: string;
  by: string;
  at: string;
  until?: string;
}
interface Concern {
  id: string;
  type: string;
  urgent: boolean;
  message: string;
  next: string;
  app?: string;
  box?: string;
  operation?: string;
  since?: string;
}
interface Attention {
  attention: Concern[];
  operations: Operation[];
  moreAttention?: number;
  moreOperations?: number;
}

interface Operation {
  id: string;
  kind: string;
  app: string;
  resource: string;
  requestedBy: string;
  requestedAt: string;
  state: string;
  step: string;
  committed?: boolean;
  waiting?: { reason: string; next: string };
  error?: { code: string; message: string };
  warnings?: string[];
  endedAt?: string;
}
interface Line {
  sequence: number;
  at: string;
  message: string;
}
interface Step {
  step: string;
  phase: "forward" | "committed" | "undoing";
  startedAt: string;
  endedAt?: string;
  retries: number;
  commit: boolean;
  events: Line[];
  earlierEvents: number;
}
interface Steps {
  steps: Step[];
  cut: boolean;
}
interface Machine {
  id: string;
  name: string;
  region: string;
  state: string;
  cordoned: boolean;
  part: string;
  progress?: string;
  serving: boolean;
  health?: string;
  problem?: string;
}
interface Observation {
  at: string;
  problem?: string;
  seen?: {
    machines?: Machine[];
    unlisted?: string[];
    summary?: string[] | string;
    runner?: { job: string; state: string };
  };
}
interface Action {
  action: "approve" | "retry" | "abort";
  consequence: string;
}
interface Explanation {
  operation: Operation;
  uncertain: { effect: string; sentAt: string }[];
  observation?: Observation;
  next: string;
  actions: Action[];
}

interface Release {
  number: number;
  operation: string;
  image?: string;
  committedAt: string;
  machines: { id: string }[];
  requestedBy?: string;
  current?: boolean;
  rollbackOf?: number;
  standbyUntil?: string;
}
interface Change {
  group?: string;
  path: string;
  from?: unknown;
  to?: unknown;
}
interface Comparison {
  from?: number;
  image?: string;
  changes: Change[];
}
interface Plan {
  changes: Change[];
  warnings?: string[];
}
interface App {
  app: string;
  state: string;
  freeze?: Freeze;
  operations: Operation[];
  release?: Release;
  kept?: string[];
  instances?: { name: string; state: string; box: string }[];
  runs?: RunSummary[];
  moreRuns?: number;
  capacity?: Capacity[];
}

interface Box {
  name: string;
  region?: string;
  state: string;
  lastSeen?: string;
  silent: boolean;
  draining: boolean;
  agent?: { version: string; router: boolean };
  troubles?: string[];
  fence?: Freeze;
  operations?: string[];
  instances?: string[];
  bundles?: { name: string; app: string; revision?: number; resources: number }[];
}
interface Inventory {
  app: string;
  revision?: number;
  retired: string[];
  resources: { id: string; kind: string; path?: string; protect: boolean; state: string }[];
}
interface Instance {
  name: string;
  app: string;
  state: string;
  problem?: string;
  box: string;
  region: string;
  address?: string;
  generation: number;
  operation?: string;
  move?: { id: string; to: string };
  latestSnapshot?: { takenAt: string };
  nextSnapshotAt?: string;
}

interface RunSummary {
  name: string;
  status: string;
  expiresAt?: string;
  next?: string;
}
interface Run extends RunSummary {
  app: string;
  health: string;
  resources: number;
  operation?: string;
  lock?: { who: string };
  last?: { operation: string };
}
interface Grant {
  vms: number;
  deleteAt: string;
  billing: boolean;
  doubt?: string;
}
interface Capacity {
  name: string;
  app: string;
  state: string;
  project: string;
  zone: string;
  mig: string;
  vms: number;
  runFor: string;
  description?: string;
  requestedAt: string;
  giveUpAt: string;
  waited: string;
  reason?: string;
  grant?: Grant;
  kept?: Grant[];
  mayHaveBeenGranted?: boolean;
  successor?: { vms: number; zone: string };
  operation?: string;
  next?: string;
}
interface AuditEntry {
  id: string;
  at: string;
  actor: string;
  action: string;
  subject: string;
  outcome: string;
  app?: string;
  operation?: string;
  state?: string;
  reason?: string;
  details?: Record<string, string>;
  repeats?: { count?: number };
}
